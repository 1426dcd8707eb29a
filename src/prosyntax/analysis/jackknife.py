"""The variance of a weighted mean over clustered sentences, for few and unequal clusters.

Leaving out one cluster at a time gives the variance (CR3; MacKinnon, Nielsen and Webb 2023). Its degrees of
freedom are Satterthwaite's for the clusters' actual sizes (Bell and McCaffrey 2002), so a corpus in which two
speakers say most counts as little more than two speakers.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prosyntax.analysis.uncertainty import Estimate
from prosyntax.files.ragged import Floats, Ints

Part = tuple[float, float]
"""A variance and its degrees of freedom."""

_PRIOR_FOLDS = 2


def jackknife(sums: NDArray[Any], sizes: NDArray[Any]) -> Part | None:
    """The variance of sums.sum() / sizes.sum(), from each cluster's sum and size; None with under two clusters."""
    used = sizes > 0
    if used.sum() < 2:
        return None
    sums, shares = sums[used] / sizes.sum(), sizes[used] / sizes.sum()
    changes = (sums - sums.sum() * shares) / (1 - shares)
    return float((changes**2).sum()) * (1 - 1 / len(shares)), _freedom(shares)


def _freedom(shares: Floats) -> float:
    """tr(C)^2 / tr(C^2), C being the covariance of the jackknife's changes if sentences are independent.

    With s the shares, C[g, h] = (s[g] [g = h] - s[g] s[h]) / (1 - s[g]) (1 - s[h]).
    """
    odds = shares / (1 - shares)
    squares = (odds**2 * (1 - odds**2)).sum() + (odds**2).sum() ** 2
    return float(np.clip(odds.sum() ** 2 / squares, 1, len(shares) - 1))


class Clustering:
    """The ways in which a corpus's sentences depend on each other: by speaker, and for a read script by text too.

    A `cell` is the sentences that agree in every way, and in their fold. `folds` is for the decoders, whose
    every fold is a training run with noise of its own.
    """

    def __init__(self, ways: Sequence[NDArray[np.integer]], folds: NDArray[np.integer] | None = None) -> None:
        if not 1 <= len(ways) <= 2:
            raise ValueError("Sentences are clustered in one way or two.")
        labels = np.column_stack([*ways, np.zeros_like(ways[0]) if folds is None else folds])
        cells, self.cell, self.sizes = np.unique(labels, axis=0, return_inverse=True, return_counts=True)
        *self._ways, self._fold = (np.unique(column, return_inverse=True)[1] for column in cells.T)
        self._both: Ints = np.unique(cells[:, :-1], axis=0, return_inverse=True)[1]

    def estimate(self, values: Floats, weights: NDArray[Any] | None = None) -> Estimate:
        """The weighted mean of values, one for each sentence, or sentences by training repeats."""
        values, cell, sizes = values.reshape(len(self.cell), -1), self.cell, self.sizes
        if weights is not None:
            used = np.flatnonzero(weights)
            cell, values = cell[used], values[used] * weights[used, None]
            sizes = np.bincount(cell, weights[used], len(sizes))
        return self.from_sums(np.column_stack([np.bincount(cell, column, len(sizes)) for column in values.T]), sizes)

    def from_sums(self, sums: Floats, sizes: NDArray[Any]) -> Estimate:
        """The mean, from each cell's sum (in each training repeat) and its size. One cluster gives no interval."""
        sums = sums.reshape(len(sizes), -1)
        mean = float(sums.mean(axis=1).sum() / sizes.sum())
        sampling = self._sampling(sums.mean(axis=1), sizes)
        if not sampling:
            return Estimate(mean, ())
        training = self._training((sums - mean * sizes[:, None]) / sizes.sum(), sizes, sampling)
        return Estimate(mean, (*sampling, *training))

    def _sampling(self, sums: Floats, sizes: NDArray[Any]) -> list[Part]:
        """Two ways give V(first) + V(second) - V(both) (Cameron, Gelbach and Miller 2011), at least the larger."""

        def by(clusters: Ints) -> Part | None:
            return jackknife(np.bincount(clusters, sums), np.bincount(clusters, sizes))

        parts = sorted(part for way in self._ways if (part := by(way)))
        if len(parts) == 2 and (both := by(self._both)):
            parts[0] = max(0, parts[0][0] - both[0]), parts[0][1]
        return parts

    def _training(self, residuals: Floats, sizes: NDArray[Any], sampling: list[Part]) -> list[Part]:
        """The variance between repeats; with one repeat, however much more the folds differ than sampling explains.

        Two folds alone would give that one degree of freedom: it would be zero by chance half of the time, and
        otherwise be multiplied by up to 12.7. So it counts as though _PRIOR_FOLDS more folds had shown as much
        training noise as sampling noise, which sets a floor and adds degrees of freedom. If training noise is far
        greater than that, only repeats can measure it.
        """
        by_fold = np.column_stack([np.bincount(self._fold, column) for column in residuals.T])
        n_folds, n_repeats = int(np.count_nonzero(np.bincount(self._fold, sizes))), residuals.shape[1]
        if n_repeats > 1:
            return [(float(by_fold.var(axis=1, ddof=1).sum()) / n_repeats, n_folds * (n_repeats - 1))]
        if n_folds < 2:
            return []
        between = float((by_fold**2).sum()) * n_folds / (n_folds - 1)
        explained, freedom = sum(variance for variance, _ in sampling), n_folds - 1 + _PRIOR_FOLDS
        return [(max(between - explained, explained * _PRIOR_FOLDS / freedom), freedom)]
