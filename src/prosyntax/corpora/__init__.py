"""Corpus readers. Each returns UTTERANCES rows, and nothing later knows a corpus's layout."""
