"""What the doctor says."""

Finding = tuple[str, str]
"""A verdict of "ok", "note" or "MISSING", and a sentence."""
