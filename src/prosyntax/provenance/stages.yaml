# What each script of workflow/scripts does, in the order in which data pass through them.

download_archive: The corpus was downloaded.
download_mfa_model: The aligner's models were downloaded.
download_stanza: The parser's models were downloaded.
download_hub_model: A pretrained model was downloaded.
list_download: The downloaded files were listed.
read: The corpus was read.
import_covariates: The imported sentences' properties were read.
import_surprisal: Scores that were computed elsewhere were read.
split: Its text was cut into sentences, and filtered.
recognise: A recogniser listened to the long recordings.
cut: The sentences were found in those recordings.
train_aligner: An acoustic model was trained on the corpus.
align: The Montreal Forced Aligner timed the words.
import_timings: The words' times were taken from the corpus.
check: The times were checked.
parse: Stanza parsed the sentences.
join: Words, times and trees were matched.
gather: Unusable sentences were left out, and the rest were dealt into folds.
structure: The trees were stripped of their words.
covariates: Each sentence's length, depth and fluency were counted.
tracks: Pitch and energy were tracked.
measure: Each word's contour or phones were measured.
labels: The labels were tied to the words.
predict_events: Prosodic events were predicted.
pretrain: The Masked Prosody Model was pretrained.
mpm_words: That model encoded each word.
represent: Each frame was encoded.
probe: The probes were trained and scored.
feature: Each word's prosody was computed.
context: The words were prepared for the decoders.
encode_text: A pretrained model encoded the text.
truth: The grammar gave the exact values.
reverse: Models learned to predict each word's prosody, with the tree and without it.
reverse_by_group: For each group, models learned to predict each word's prosody, with the tree and without it.
train_base: A decoder learned to predict the trees.
train: A decoder was trained for each condition and fold, and scored the held-out sentences.
collect: The folds' scores were joined.
tables: The tables were computed.
