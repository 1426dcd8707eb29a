"""Measure how much prosody tells about syntax."""

__version__ = "0.1.0"
