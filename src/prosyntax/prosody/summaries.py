"""Statistics of a track over each word."""

import numpy as np
from numpy.typing import NDArray

from prosyntax.files.ragged import Floats
from prosyntax.files.schemas import FRAME_S
from prosyntax.prosody.spoken import Spoken

_EDGE_FRAMES = 5


def summarise(sentence: Spoken, track: Floats, words: NDArray[np.bool_]) -> Floats:
    """Mean, maximum, minimum, standard deviation, least-squares slope per second, and reset.

    The reset is the mean of the next word's first 50 ms less that of this word's last 50 ms,
    counting only frames that have a value. A sentence's last word has none.
    """
    rows = sentence.by_word(track, words)
    known = ~np.isnan(rows)
    values, counts = np.where(known, rows, 0), known.sum(axis=1, keepdims=True)

    def mean(of: Floats, where: NDArray[np.bool_] = known) -> Floats:
        return (of * where).sum(axis=1) / where.sum(axis=1)

    times = np.arange(rows.shape[1]) * FRAME_S
    level = mean(values)
    centred, lag = values - level[:, None], times - mean(times)[:, None]
    extremes = np.fmax.reduce(rows, axis=1), np.fmin.reduce(rows, axis=1)
    own = np.column_stack([level, *extremes, mean(centred**2) ** 0.5, mean(centred * lag) / mean(lag**2)])
    rank = known.cumsum(axis=1)
    onset = sentence.spread(mean(values, known & (rank <= _EDGE_FRAMES)), words)
    offset = sentence.spread(mean(values, known & (rank > counts - _EDGE_FRAMES)), words)
    return np.column_stack([sentence.spread(own, words), np.append(onset[1:], np.nan) - offset])
