# Every setting, with its default. Your own file needs only the keys that it changes:
#     snakemake --cores all --configfile my.yaml
# Relative paths start at the working directory. docs/configuration.md lists a corpus's keys.

# Which corpora to analyse. null means all that you define, or `synthetic` if you define none.
run: null

corpora:
  synthetic: # generated from a grammar, so its true entropies are known
    format: synthetic
    sentences: 2400
    folds: 2

# What the built-in corpus has in place of these two keys' defaults, so that it ends sooner.
demonstration:
  conditions: [pause, duration]
  structures: [full]

# A corpus may set any key from here down to `t5` for itself.

language: en # an ISO 639 code. It chooses each model and list that is null below; see docs/languages.md
syntax: null # which parser runs: constituency or dependency. null is the first, if the language has one

estimators: [reverse, compact] # reverse gives the information; the decoders compact and t5 give entropies
structures: [full, brackets, boundaries] # also pos

# `none`, `length`, or inputs joined by +. Inputs are features (pause, duration, pitch and the rest of
# docs/features.md, a numeric column of a word table, shuffled_<feature>) and at most one of lexical,
# text and punctuated_text.
# The baselines that a condition needs are added.
conditions: [none, length, pause, duration, text, text+pause, text+duration]
controls: [word, punctuation] # what `reverse` is also given, one at a time, besides length; any feature may be one
lexical_control: [] # features that the decoders also measure given `lexical`
export_features: [] # further features for words.parquet, which no model is given

folds: 5
repeats: 1 # training runs per fold, each with its own seed
seed: 0

align:
  acoustic_model: null # an MFA name, a model file, or `train` to learn one from the corpus
  dictionary: null # an MFA name or a file
  recipe: null # with `train`: an MFA training configuration; null is MFA's own
  beam: 10 # MFA's
  retry_beam: 400 # for the clips that the first beam cannot align
  # Checks alignments, and places long untimed transcripts. A wav2vec 2.0 CTC model's Hugging Face name or folder,
  # or null for none. `default` is facebook/wav2vec2-base-960h for English, and none for other languages.
  recogniser: default
  listen_to: suspects # or all: far slower, and finds more of the words that a transcript omits

parse:
  model_dir: null # a folder of Stanza models; null downloads the language's
  package: default # or default_accurate
  language: null # Stanza's code, such as zh-hant

# A Hugging Face name or a folder, or `scratch` to learn word embeddings (as synthetic corpora do).
text_encoder: null # google-t5/t5-base for English, or else FacebookAI/xlm-roberta-base
celex: null # CELEX2's epw.cd or epl.cd, or a web export; for English. Without it, syllables come from CMUdict

split_sentences: true # cut a transcript at . ? and !
final_pause: false # count the silence after a sentence's last word as a pause
filters:
  min_words: 1
  max_words: null
  drop_fragments: false # leave out sentences that start in lower case
drop_interpolated: true # leave out sentences whose word times were spread evenly over a span
max_sentences: null # a fixed random sample of this size, for trial runs
max_excluded_share: 0.1 # stop if more sentences than this are unusable; filters do not count
shards: null # jobs for aligning and parsing; null chooses by the corpus's size

tracks:
  pitch_tracker: praatfan # or praat or world, which are installed apart; see docs/features.md
  normalise: speaker # z-score pitch and intensity for each speaker, or for each utterance

events: # pitch accents and boundaries; see docs/events.md
  train_on: null # the corpus whose `labels` teach them; null is the corpus's own, if it has any
  fusion: false # a classifier for each kind of cue, merged by confidence
  correcting: false # each classifier gets a second one, which learns when it is wrong

compact:
  width: 128
  layers: 2
  word_width: 32 # of the word encoder
  text_width: 128 # of the word encoder when it reads text
  word_layers: 3
  dropout: 0.08
  learning_rate: 0.01
  memory_epochs: 1.2 # sets weight decay: the epochs over which a weight shrinks by a factor of e
  batch_size: 128 # at most; small corpora get smaller batches
  base_epochs: 2 # of the base model that all conditions with one context share
  epochs: 6 # of each condition, after that
  fine_tune: false # train the text encoder too, instead of encoding each sentence once

t5:
  learning_rate: 0.0003
  weight_decay: 0.01
  batch_size: 32
  epochs: 30 # at most
  patience: 3
  as_published: false # pad to 256 and compute in float32; far slower, and meant for benchmarks

mpm: # the Masked Prosody Model; see docs/masked-prosody-model.md
  pretrain_on: null # corpora; null is all with audio that the run uses
  size: small # or paper, which needs a GPU
  steps: null # null is the size's own
  codebook: 128
  mask: random # of the model behind the feature `mpm`: frames in a span, or random
  dimensions: 8 # principal components in that feature

probing:
  tasks: {syllables: null, boundary: null, prominence: null, emotion: null} # a corpus for each to run
  # mpm_<mask>, untrained, raw, cwt, mel, or a wav2vec 2.0 or HuBERT model's hub name or folder
  representations:
    [mpm_4, mpm_16, mpm_128, mpm_random, untrained, raw, cwt, mel, facebook/wav2vec2-base, facebook/hubert-base-ls960]
  probes: [linear, conformer]
  folds: 5
  steps: 1000
  batch_size: 32
  learning_rate: 0.00004
  warm_up: 100
  width: 320 # of the Conformer probe, which then has 5 million weights

analysis:
  bootstrap: 2000 # resamples of speakers, for the intervals of events and probes
  matching_resamples: 200
  matched_lengths: [5, 25] # the sentence lengths over which styles are compared
  filled_pauses: null # each language's own; in English [um, uh, er, ah, hmm]
  size_matched: null # also train decoders on as few sentences as the smallest corpus has; null: if styles are compared
  learning_curve: false # also train on a quarter and on half of the sentences

figures:
  dpi: 200

report:
  audio: false # put the examples' speech into the page; whoever gets the page can then hear it

gpus_per_job: 1 # what a job asks a cluster for, where a GPU pays; 0 if it has none. See docs/cluster.md

downloads:
  libritts: https://www.openslr.org/resources/60
  mfa: https://github.com/MontrealCorpusTools/mfa-models/releases/download
  mfa_version: null # the release of MFA's models; v3.0.0 for English
  github: https://github.com
  stanza: null # a mirror of resources_<version>.json and of <language>/<processor>/<package>.pt
  md5: # of LibriTTS's archives
    dev-clean: 0c3076c1e5245bb3f0af7d82087ee207
    dev-other: 815555d8d75995782ac3ccd7f047213d
    test-clean: 7bed3bdb047c4c197f1ad3bc412db59f
    test-other: ae3258249472a13b5abef2a816f733e4
    train-clean-100: 4a8c202b78fe1bc0c47916a98f3a2ea8
    train-clean-360: a84ef10ddade5fd25df69596a2767b2d
    train-other-500: 7b181dd5ace343a5f38427999684aa6f

# The corpora of `snakemake calibration`. All are synthetic.
calibration:
  estimators: [reverse, compact]
  sizes: [500, 1000, 4000] # of the corpora for `reverse`, which are drawn anew for each seed
  seeds: 20
  sentences: 12000 # of the one corpus of each kind for the decoders
  folds: 3
  structures: [full]
  corpora:
    attachment: {grammar: attachment, effect: 1, conditions: [pause, duration, text+duration]}
    coordination: {grammar: coordination, effect: 0.5, conditions: [duration]}
    embedding: {grammar: embedding, effect: 2, conditions: [duration]}
    noise: {grammar: attachment, effect: 0, conditions: [duration]}
