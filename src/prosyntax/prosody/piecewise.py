"""Two joined straight lines through each word's contour, with the knee that fits best."""

import numpy as np

from prosyntax.files.ragged import Floats
from prosyntax.prosody.spoken import Spoken

_TIMES = np.linspace(0, 1, 21)
_KNEES = _TIMES[3:-3]
_LINES = np.array([[np.interp(_TIMES, (0, knee, 1), corner) for corner in np.eye(3)] for knee in _KNEES])
_SOLVERS = np.linalg.pinv(_LINES)


def measure(sentence: Spoken) -> Floats:
    """The heights at the start, the knee and the end, and the knee's time as a share of the voiced stretch."""
    contours = sentence.contours(len(_TIMES))
    heights = contours @ _SOLVERS
    best = ((heights @ _LINES - contours) ** 2).sum(axis=2).argmin(axis=0)
    return sentence.spread(np.column_stack([heights[best, np.arange(len(best))], _KNEES[best]]), sentence.voiced)
