"""The intervals of results in format 1, with which `verify` recomputes them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from prosyntax.analysis.uncertainty import Estimate, resampled_groups
from prosyntax.files.ragged import Floats


class Bootstrap:
    """A corpus's groups and folds, with one seeded bootstrap of the groups for all its estimates.

    A `cell` is the sentences of one group in one fold. Only an import can have a group in several folds.
    """

    def __init__(self, groups: NDArray[np.integer], folds: NDArray[np.integer], resamples: int, seed: int) -> None:
        self.groups, self.n_groups, n_folds = groups.astype(np.int64), int(groups.max()) + 1, int(folds.max()) + 1
        pairs, self.cell, self.sizes = np.unique(self.groups * n_folds + folds, return_inverse=True, return_counts=True)
        self._group, self._fold = np.divmod(pairs, n_folds)
        self._draws = resampled_groups(self.n_groups, resamples, seed)

    def estimate(self, values: Floats, weights: NDArray[Any] | None = None) -> Estimate:
        """The weighted mean of values, which are sentences by training repeats."""
        cluster, sizes = self.cell, self.sizes
        if weights is not None:
            used = np.flatnonzero(weights)
            cluster, values = cluster[used], values[used] * weights[used, None]
            sizes = np.bincount(cluster, weights[used], len(sizes))
        return self.from_sums(np.column_stack([np.bincount(cluster, column, len(sizes)) for column in values.T]), sizes)

    def from_sums(self, sums: Floats, sizes: NDArray[Any]) -> Estimate:
        """The mean, from each cluster's sum in each training repeat, and its size.

        Sampling variance comes from the bootstrap. Training variance comes from the repeats. With
        one repeat it is however much more the folds differ than the bootstrap explains, since each
        fold is a training run of its own.
        """
        mean = float(sums.mean(axis=1).sum() / sizes.sum())
        residuals, shares = (sums - mean * sizes[:, None]) / sizes.sum(), sizes / sizes.sum()
        by_group = [np.bincount(self._group, part, self.n_groups) for part in (residuals.mean(axis=1), shares)]
        n_groups = int(np.count_nonzero(by_group[1]))
        if n_groups < 2:
            return Estimate(mean, ())
        resampled, totals = (self._draws @ part for part in by_group)
        sampling = float((resampled[totals > 0] / totals[totals > 0]).var()) * n_groups / (n_groups - 1)

        by_fold = np.column_stack([np.bincount(self._fold, column) for column in residuals.T])
        n_folds, n_repeats = int(np.count_nonzero(np.bincount(self._fold, shares))), sums.shape[1]
        if n_repeats > 1:
            training = float(by_fold.var(axis=1, ddof=1).sum()) / n_repeats, n_folds * (n_repeats - 1)
        else:
            between = float((by_fold**2).sum()) * n_folds / max(1, n_folds - 1)
            training = max(0, between - sampling), max(1, n_folds - 1)
        return Estimate(mean, ((sampling, n_groups - 1), training))
