"""Transcripts as spoken words: the one normaliser behind the aligner and the parser."""
