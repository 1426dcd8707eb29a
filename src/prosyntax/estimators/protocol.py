"""What an estimator must be able to do."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from prosyntax.files.ragged import Ints
from prosyntax.training.loop import Schedule, Trainable


@dataclass(frozen=True)
class Scores:
    """Per symbol: its surprisal, and the probability that was spent on what cannot follow there."""

    nats: NDArray[np.float64]
    illegal: NDArray[np.float64]
    """Mass on outputs that are no symbol of the structure, summed over the symbol's steps."""
    ill_formed: NDArray[np.float64]
    """Mass on the structure's own symbols where they would break the tree."""
    inflation: NDArray[np.float64]
    """-log(1 - both), the nats that leaking costs."""
    steps: NDArray[np.float64]


class Estimator(Trainable, Protocol):
    """A model of one problem, built from (problem, settings, device)."""

    def schedule(self, base: bool) -> Schedule:
        """How to train; `base` asks for the shared first stage of nested models."""

    def finish(self) -> dict[str, float]:
        """Make any last choice on the validation sentences, and return it."""

    def score(self, sentences: Ints) -> Scores:
        """Score every symbol of the sentences, in their order."""
