# As it stands, this runs a small synthetic corpus. To run your own, fill in and uncomment one below.
seed: 0

# corpora:
#   recordings:              # a folder per speaker, with a .txt transcript beside each recording
#     format: audio
#     path: data/recordings
#     style: planned         # or spontaneous
#     # speaker_pattern: '^[^_]+'   # if the speaker is in the file's name, as in ann_01.wav
#
#   timed_words:             # columns: sentence_id, speaker, word, start, end
#     format: word_table
#     path: data/words.tsv
#     trees: data/trees.tsv  # optional; without it, Stanza parses
#
# conditions: [pause, duration]
# max_sentences: 2000        # for a trial run
