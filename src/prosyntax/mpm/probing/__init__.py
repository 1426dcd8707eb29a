"""Probes: how much of a label a simple classifier can read from a representation."""
