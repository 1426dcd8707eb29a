# Min et al., "Using Prosody to Predict Syntactic Structure" (arXiv 2608.30260), from raw speech.
# Set CANDOR's path and, if you have it, CELEX's. docs/paper.md maps the paper to the results.
# To drop the paper's slow estimator, add:  --config 'estimators=[reverse,compact]'

corpora:
  libritts:
    format: libritts # downloaded, unless you give a `path`
    subsets: [train-clean-100, dev-clean, test-clean]
    style: planned
    folds: 10
    split_sentences: false # LibriTTS's own units, as in the paper
  candor:
    format: candor
    path: data/candor
    style: spontaneous
    folds: 5
    filters: {min_words: 5, drop_fragments: true}

celex: null

estimators: [reverse, t5, compact]
structures: [full, brackets]
conditions: [none, length, pause, duration, text, text+pause, text+duration]
text_encoder: google-t5/t5-base
