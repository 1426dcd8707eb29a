"""The tasks and representations that can be asked for."""

import re

from prosyntax.mpm.sizes import LONGEST_MASK, RANDOM

TASKS = {"syllables": ("ser", "correlation"), "boundary": ("f1",), "prominence": ("f1",), "emotion": ("wa", "ua")}
"""With their metrics."""

FIXED_REPRESENTATIONS = ("untrained", "raw", "cwt", "mel")
SPEECH_MODEL = "speech."


def mask_of(representation: str) -> str | None:
    """The masking strategy of `mpm_16` or `mpm_random`; None for any other name."""
    named = re.fullmatch(rf"mpm_({RANDOM}|[1-9]\d{{0,2}})", representation)
    return named[1] if named and (named[1] == RANDOM or int(named[1]) <= LONGEST_MASK) else None


def frames_per_vector(representation: str) -> int:
    """wav2vec 2.0 and HuBERT give a vector every 20 ms."""
    return 2 if representation.startswith(SPEECH_MODEL) else 1
