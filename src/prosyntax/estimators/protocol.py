"""What a decoder must be able to do."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import torch
from numpy.typing import NDArray

from prosyntax.estimators.problem import Problem
from prosyntax.files.ragged import Ints
from prosyntax.training.loop import Checkpoint
from prosyntax.training.weights import Weights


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


@dataclass(frozen=True)
class Training:
    """The validation surprisal at the start and after each epoch, and any choices made on validation."""

    curve: list[float]
    choices: dict[str, float]


class Decoder(Protocol):
    """A model of p(structure | inputs) for one problem. `settings` are its own DecoderSettings."""

    def __init__(self, problem: Problem, settings: Any, device: torch.device) -> None: ...

    def train(self, base: Weights, seed: int, checkpoint: Checkpoint | None) -> Training:
        """Fit the training sentences, starting from a nested decoder's `base`."""

    def weights(self) -> Weights:
        """What is kept of a base model."""

    def score(self, sentences: Ints) -> Scores:
        """Score every symbol of the sentences, in their order."""
