"""An estimate with its sources of variance, and the interval that they give."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from prosyntax.files.ragged import Floats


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


def resampled_groups(n_groups: int, resamples: int, seed: int) -> Floats:
    """How often each group is drawn in each resample."""
    return np.random.default_rng(seed).multinomial(n_groups, np.full(n_groups, 1 / n_groups), resamples).astype(float)
