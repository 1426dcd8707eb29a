"""The training loop that the estimators and the masked prosody model share."""

import json
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor, nn

from prosyntax.errors import InputError
from prosyntax.files.atomic import replacing
from prosyntax.files.progress import progress
from prosyntax.files.ragged import Ints
from prosyntax.training.split import Split
from prosyntax.training.weights import save_weights


@dataclass(frozen=True)
class Schedule:
    """`rate` maps the share of training that is done to a share of the learning rate."""

    epochs: int
    rate: Callable[[float], float]
    patience: float = math.inf
    margin: float = 0
    """An earlier epoch is kept only if the last is worse on validation by more than this share."""


class Trainable(Protocol):
    """What the loop needs of a model."""

    @property
    def network(self) -> nn.Module: ...

    @property
    def optimiser_state(self) -> Mapping[str, Tensor]: ...

    def start_epoch(self, sentences: Ints, generator: np.random.Generator) -> list[Ints]:
        """Draw the epoch's batches, and any other randomness, from the generator."""

    def learn(self, sentences: Ints, rate: float) -> None:
        """Take one step."""

    def mean_loss(self, sentences: Ints) -> float:
        """Without dropout; for an estimator, in nats per sentence."""


@dataclass(frozen=True)
class Checkpoint:
    """Where a run is saved after each epoch. `key` names its data, code and settings."""

    path: Path
    key: str

    def save(self, tensors: Mapping[str, Tensor], curve: list[float]) -> None:
        with replacing(self.path) as partial:
            save_weights(tensors, partial, key=self.key, curve=json.dumps(curve))

    def restore(self, tensors: Mapping[str, Tensor]) -> list[float]:
        """Fill the tensors and return the curve so far, or nothing if another run saved the file."""
        if not self.path.exists():
            return []
        with safe_open(self.path, "pt") as saved:
            if saved.metadata()["key"] != self.key:
                return []
            for name, tensor in tensors.items():
                tensor.copy_(saved.get_tensor(name))
            return list(json.loads(saved.metadata()["curve"]))


def fit(
    estimator: Trainable, split: Split, schedule: Schedule, seed: int, checkpoint: Checkpoint | None = None
) -> list[float]:
    """Train, and return the validation surprisal at the start and after each epoch.

    Each epoch seeds itself, so a run that resumes from a checkpoint ends with the same weights.
    """
    weights = estimator.network.state_dict()
    best = {name: tensor.clone() for name, tensor in weights.items()}
    parts = {"weights": weights, "best": best, "optimiser": estimator.optimiser_state}
    state = {f"{part}.{name}": tensor for part, tensors in parts.items() for name, tensor in tensors.items()}
    curve = checkpoint.restore(state) if checkpoint else []
    if curve:
        progress(f"resuming after epoch {len(curve) - 1}")
    curve = curve or [estimator.mean_loss(split.validation)]
    for epoch in range(len(curve) - 1, schedule.epochs):
        if epoch - int(np.argmin(curve)) >= schedule.patience:
            break
        generator = np.random.default_rng([seed, epoch])
        torch.manual_seed(generator.integers(2**62))
        batches = estimator.start_epoch(split.epoch(generator), generator)
        for step, batch in enumerate(batches):
            estimator.learn(batch, schedule.rate((epoch + (step + 0.5) / len(batches)) / schedule.epochs))
        curve.append(estimator.mean_loss(split.validation))
        progress(f"epoch {epoch + 1} of {schedule.epochs}: validation loss {curve[-1]:.3f}")
        if not math.isfinite(curve[-1]) or curve[-1] > 2 * curve[0] + 1:
            raise InputError(f"Training diverged in epoch {epoch + 1}: {curve}. Lower the learning_rate.")
        if curve[-1] == min(curve[1:]):
            for name, tensor in weights.items():
                best[name].copy_(tensor)
        if checkpoint:
            checkpoint.save(state, curve)
    if curve[-1] > min(curve[1:]) * (1 + schedule.margin):
        estimator.network.load_state_dict(best)
    return curve
