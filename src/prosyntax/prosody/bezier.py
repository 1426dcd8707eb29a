"""The least-squares cubic Bézier function of each word's contour (Escudero et al. 2002)."""

import math

import numpy as np

from prosyntax.files.ragged import Floats
from prosyntax.prosody.spoken import Spoken

_TIMES = np.linspace(0, 1, 21)
_SOLVER = np.linalg.pinv([math.comb(3, k) * _TIMES**k * (1 - _TIMES) ** (3 - k) for k in range(4)])


def measure(sentence: Spoken) -> Floats:
    """The heights of the four control points, which are evenly spaced over the voiced stretch."""
    return sentence.spread(sentence.contours(len(_TIMES)) @ _SOLVER, sentence.voiced)
