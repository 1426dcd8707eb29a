"""Constituency trees: parsing, checking against the words, and linearising."""
