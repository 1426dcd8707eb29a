"""The sentences and words where prosody told most, and where it misled. They quote the corpus."""
