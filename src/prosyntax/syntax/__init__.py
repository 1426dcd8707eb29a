"""Constituency and dependency trees: parsing, checking against the words, and linearising."""
