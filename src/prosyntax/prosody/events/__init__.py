"""Prosodic events: reading ToBI labels, and predicting them from speech and from text."""
