"""The paper's estimator: a T5 encoder-decoder with a small prosody encoder."""
