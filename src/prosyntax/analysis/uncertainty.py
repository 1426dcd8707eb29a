"""Means over sentences, with intervals that count both clustering and training noise."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prosyntax.files.ragged import Floats, Ints


@dataclass(frozen=True)
class Estimate:
    """`parts` are independent sources of variance, each with its degrees of freedom."""

    mean: float
    parts: tuple[tuple[float, float], ...]

    def __sub__(self, other: "Estimate") -> "Estimate":
        """The difference of two independent estimates."""
        return Estimate(self.mean - other.mean, self.parts + other.parts)

    def cells(self, name: str = "nats") -> dict[str, Any]:
        """The mean, its 95% t interval and the two-sided test of zero, by Satterthwaite's formula."""
        from scipy import special

        variance = sum(part for part, _ in self.parts)
        if not variance > 0:
            return {name: self.mean}
        freedom = variance**2 / sum(part**2 / df for part, df in self.parts if part > 0)
        error = variance**0.5
        margin = float(special.stdtrit(freedom, 0.975)) * error
        p = 2 * float(special.stdtr(freedom, -abs(self.mean) / error))
        return {name: self.mean, "ci_low": self.mean - margin, "ci_high": self.mean + margin, "p_cluster": p}


def clustered_variance(residuals: NDArray[Any]) -> tuple[float, int]:
    """From each cluster's share of an estimate's error, with the degrees of freedom."""
    freedom = max(1, int(np.count_nonzero(residuals)) - 1)
    return float((residuals**2).sum()) * (freedom + 1) / freedom, freedom


def resampled_groups(n_groups: int, resamples: int, seed: int) -> Floats:
    """How often each group is drawn in each resample."""
    return np.random.default_rng(seed).multinomial(n_groups, np.full(n_groups, 1 / n_groups), resamples).astype(float)


class Clusters:
    """A corpus's groups and folds, with one seeded bootstrap of the groups for all its estimates.

    A `cluster` is the sentences of one group in one fold. With a script it is also of one text.
    """

    def __init__(
        self,
        groups: NDArray[np.integer],
        folds: NDArray[np.integer],
        resamples: int,
        seed: int,
        texts: Ints | None = None,
    ) -> None:
        self.groups, self.n_groups, n_folds = groups.astype(np.int64), int(groups.max()) + 1, int(folds.max()) + 1
        self.texts = texts
        codes = (self.groups * n_folds + folds) * len(groups) + (0 if texts is None else texts)
        _, first, self.cluster, self.sizes = np.unique(
            codes, return_index=True, return_inverse=True, return_counts=True
        )
        self._group, self._fold = self.groups[first], folds[first]
        self._text = None if texts is None else texts[first]
        self._draws = resampled_groups(self.n_groups, resamples, seed)

    def estimate(self, values: Floats, weights: NDArray[Any] | None = None) -> Estimate:
        """The weighted mean of values, which are sentences by training repeats."""
        cluster, sizes = self.cluster, self.sizes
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
        parts = (sampling, n_groups - 1), training
        if self._text is None:
            return Estimate(mean, parts)
        return Estimate(mean, (*parts, clustered_variance(np.bincount(self._text, residuals.mean(axis=1)))))
