"""Pause and duration in milliseconds, in 10 ms bins: 14 ms and 18 ms are both 10."""

import numpy as np
from numpy.typing import NDArray

BIN_MS = 10

Floats = NDArray[np.float64]


def whole_ms(seconds: Floats) -> Floats:
    """Rounded before binning, so that 0.29 - 0.26 = 0.02999... stays in the bin of 30 ms."""
    return np.rint(seconds * 1000)


def duration_ms(starts: Floats, ends: Floats, syllables: Floats) -> Floats:
    """Each word's duration per syllable."""
    return whole_ms(ends - starts) // (BIN_MS * syllables) * BIN_MS


def pause_ms(ends: Floats, next_starts: Floats) -> Floats:
    """The silence after each word; missing where the next start is."""
    return np.maximum(whole_ms(next_starts - ends), 0) // BIN_MS * BIN_MS
