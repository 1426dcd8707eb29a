"""Means over sentences, with intervals that count both clustering and training noise."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

from prosyntax.ragged import Floats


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
        variance = sum(part for part, _ in self.parts)
        if not variance > 0:
            return {name: self.mean}
        freedom = variance**2 / sum(part**2 / df for part, df in self.parts if part > 0)
        error = variance**0.5
        margin = float(special.stdtrit(freedom, 0.975)) * error
        p = 2 * float(special.stdtr(freedom, -abs(self.mean) / error))
        return {name: self.mean, "ci_low": self.mean - margin, "ci_high": self.mean + margin, "p_cluster": p}


def resampled_groups(n_groups: int, resamples: int, seed: int) -> Floats:
    """How often each group is drawn in each resample."""
    return np.random.default_rng(seed).multinomial(n_groups, np.full(n_groups, 1 / n_groups), resamples).astype(float)


class Clusters:
    """A corpus's groups and folds, with one seeded bootstrap of the groups for all its estimates."""

    def __init__(self, groups: NDArray[np.integer], folds: NDArray[np.integer], resamples: int, seed: int) -> None:
        self.groups, self.folds = groups.astype(np.int64), folds.astype(np.int64)
        self.n_groups = int(groups.max()) + 1
        self.draws = resampled_groups(self.n_groups, resamples, seed)

    def estimate(self, values: Floats, weights: NDArray[Any] | None = None) -> Estimate:
        """The weighted mean of values, which are sentences by training repeats.

        Sampling variance comes from the bootstrap. Training variance comes from the repeats. With
        one repeat it is however much more the folds differ than the bootstrap explains, since each
        fold is a training run of its own.
        """
        used = slice(None) if weights is None else np.flatnonzero(weights)
        groups, folds, values = self.groups[used], self.folds[used], values[used]
        weights = np.ones(len(values)) if weights is None else weights[used].astype(np.float64)
        weights /= weights.sum()
        mean = float(weights @ values.mean(axis=1))
        residuals = weights[:, None] * (values - mean)
        sizes = np.bincount(groups, weights, self.n_groups)
        n_groups = int(np.count_nonzero(sizes))
        if n_groups < 2:
            return Estimate(mean, ())
        totals = self.draws @ sizes
        resampled = (self.draws @ np.bincount(groups, residuals.mean(axis=1), self.n_groups))[totals > 0]
        sampling = float((resampled / totals[totals > 0]).var()) * n_groups / (n_groups - 1)

        by_fold = np.column_stack([np.bincount(folds, column) for column in residuals.T])
        n_folds, n_repeats = int(np.count_nonzero(np.bincount(folds))), values.shape[1]
        if n_repeats > 1:
            training = float(by_fold.var(axis=1, ddof=1).sum()) / n_repeats, n_folds * (n_repeats - 1)
        else:
            between = float((by_fold**2).sum()) * n_folds / max(1, n_folds - 1)
            training = max(0, between - sampling), max(1, n_folds - 1)
        return Estimate(mean, ((sampling, n_groups - 1), training))
