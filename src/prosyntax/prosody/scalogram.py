"""The continuous wavelet transform with the Mexican hat, and its lines of maximum amplitude."""

import numpy as np
from scipy import fft

from prosyntax.files.ragged import Floats, Ints


def scalogram(values: Floats, half_periods: Floats) -> Floats:
    """A row for each scale, given in frames as half the period of the wave to which it answers most.

    The product is taken in the frequency domain, where the Mexican hat is w^2 exp(-w^2 / 2). A sine
    at a row's own period keeps its amplitude.
    """
    size = fft.next_fast_len(len(values) + round(3 * half_periods.max()), real=True)
    squared = (2 * np.outer(half_periods, fft.rfftfreq(size))) ** 2
    return fft.irfft(fft.rfft(values - values.mean(), size) * squared * np.exp(1 - squared), size)[:, : len(values)]


def lines_of_maxima(rows: Floats, reach: Floats) -> tuple[Ints, Floats]:
    """The frame and the summed amplitude of each line, followed from the finest scale upwards.

    A line continues to the peak that lies uphill in the next row, if that is within the row's `reach`.
    Where several meet, the strongest goes on. Its frame is the one halfway along it.
    """
    rising = np.diff(rows, axis=1, prepend=-np.inf) > 0
    is_peak = rising & ~np.append(rising[:, 1:], np.zeros((len(rows), 1), bool), axis=1)
    first = np.flatnonzero(is_peak[0])
    path = np.tile(first, (len(rows), 1))
    strength, length, alive = rows[0, first], np.ones(len(first), np.int64), np.arange(len(first))
    # The arrays are short, so calls are the cost: np.diff and pairs of indices are avoided.
    for scale in range(1, len(rows)):
        peaks, at = is_peak[scale].nonzero()[0], path[scale - 1][alive]
        parent = peaks[peaks.searchsorted(at) - ~rising[scale][at]]
        order = np.lexsort((-strength[alive], parent))
        order = order[np.abs(parent - at)[order] <= reach[scale]]
        order = order[parent[order] > np.concatenate([[-1], parent[order]])[:-1]]
        alive, parent = alive[order], parent[order]
        path[scale][alive] = parent
        strength[alive] += rows[scale][parent]
        length[alive] += 1
    return path[length // 2, np.arange(len(first))][length > 1], strength[length > 1]
