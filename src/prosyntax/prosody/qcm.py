"""Each word's contour as Rosenberg's (2010) quantised contour model sees it."""

import numpy as np
from scipy import special

from prosyntax.files.ragged import Floats
from prosyntax.prosody.spoken import Spoken

TIME_BINS, VALUE_BINS = 4, 7
_POINTS_PER_BIN = 5


def measure(sentence: Spoken) -> Floats:
    """The value bin, from 0, of each quarter of the voiced stretch. Bins are equally likely under a normal."""
    means = sentence.contours(TIME_BINS * _POINTS_PER_BIN).reshape(-1, TIME_BINS, _POINTS_PER_BIN).mean(axis=2)
    return sentence.spread(np.minimum(np.floor(special.ndtr(means) * VALUE_BINS), VALUE_BINS - 1), sentence.voiced)
