"""Pitch, voicing and energy, every 10 ms."""
