"""Recordings: reading them, and their pitch and energy tracks."""
