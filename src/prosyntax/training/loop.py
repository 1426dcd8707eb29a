"""The training loop that the estimators and the masked prosody model share."""

import json
import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from safetensors import safe_open
from torch import Tensor, nn

from prosyntax.errors import InputError
from prosyntax.files.atomic import replacing
from prosyntax.files.progress import progress
from prosyntax.files.ragged import Ints
from prosyntax.training.deadline import OutOfTime, advancing
from prosyntax.training.randomness import EpochGenerator
from prosyntax.training.split import Split
from prosyntax.training.weights import save_weights

_SAVE_EVERY_S = 1800
"""Within a long epoch, against being killed without warning."""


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
    """Where a run is saved after each epoch. `key` names its data, code and settings.

    The steps since then have a second file, because an epoch's start may depend on the weights that it finds.
    """

    path: Path
    key: str

    @property
    def _steps_path(self) -> Path:
        return self.path.with_suffix(".steps.safetensors")

    def save(self, tensors: Mapping[str, Tensor], curve: list[float]) -> None:
        with replacing(self.path) as partial:
            save_weights(tensors, partial, key=self.key, curve=json.dumps(curve))
        self._steps_path.unlink(missing_ok=True)

    def restore(self, tensors: Mapping[str, Tensor]) -> list[float]:
        """Fill the tensors and return the curve so far, or nothing if another run saved the file."""
        notes = _filled(tensors, self.path, key=self.key)
        return list(json.loads(notes["curve"])) if notes else []

    def save_steps(self, tensors: Mapping[str, Tensor], epoch: int, steps: int, generator: EpochGenerator) -> None:
        with replacing(self._steps_path) as partial:
            save_weights(
                tensors, partial, key=self.key, epoch=str(epoch), steps=str(steps), drawn=generator.positions()
            )

    def restore_steps(self, tensors: Mapping[str, Tensor], epoch: int, generator: EpochGenerator) -> int:
        """Bring the tensors and the generator to the epoch's last saved step, and return how many are done."""
        if not (notes := _filled(tensors, self._steps_path, key=self.key, epoch=str(epoch))):
            return 0
        generator.move_to(notes["drawn"])
        return int(notes["steps"])


def _filled(tensors: Mapping[str, Tensor], path: Path, **expected: str) -> dict[str, str] | None:
    """The file's notes, if they are as expected. Only then are the tensors filled from it."""
    if not path.exists():
        return None
    with safe_open(path, "pt") as saved:
        if not expected.items() <= saved.metadata().items():
            return None
        for name, tensor in tensors.items():
            tensor.copy_(saved.get_tensor(name))
        return saved.metadata()


def _named(**parts: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {f"{part}.{name}": tensor for part, tensors in parts.items() for name, tensor in tensors.items()}


def _train_epoch(
    estimator: Trainable, split: Split, schedule: Schedule, seed: int, epoch: int, checkpoint: Checkpoint | None
) -> float:
    """Take the steps that the checkpoint does not hold yet, and return the validation loss."""
    state = _named(weights=estimator.network.state_dict(), optimiser=estimator.optimiser_state)
    generator = EpochGenerator.seeded(seed, epoch)
    batches = estimator.start_epoch(split.epoch(generator), generator)
    done, saved_at = checkpoint.restore_steps(state, epoch, generator) if checkpoint else 0, time.monotonic()
    if done:
        progress(f"resuming after step {done} of epoch {epoch + 1}")
    try:
        while done < len(batches):
            with advancing():
                estimator.learn(batches[done], schedule.rate((epoch + (done + 0.5) / len(batches)) / schedule.epochs))
                done += 1
            if checkpoint and time.monotonic() - saved_at >= _SAVE_EVERY_S:
                checkpoint.save_steps(state, epoch, done, generator)
                saved_at = time.monotonic()
        return estimator.mean_loss(split.validation)
    except OutOfTime:
        if checkpoint:
            checkpoint.save_steps(state, epoch, done, generator)
        raise


def fit(
    estimator: Trainable, split: Split, schedule: Schedule, seed: int, checkpoint: Checkpoint | None = None
) -> list[float]:
    """Train, and return the validation surprisal at the start and after each epoch.

    Each epoch seeds itself, so a run that resumes from a checkpoint ends with the same weights.
    """
    weights = estimator.network.state_dict()
    best = {name: tensor.clone() for name, tensor in weights.items()}
    state = _named(weights=weights, best=best, optimiser=estimator.optimiser_state)
    curve = checkpoint.restore(state) if checkpoint else []
    if curve:
        progress(f"resuming after epoch {len(curve) - 1}")
    curve = curve or [estimator.mean_loss(split.validation)]
    for epoch in range(len(curve) - 1, schedule.epochs):
        if epoch - int(np.argmin(curve)) >= schedule.patience:
            break
        curve.append(_train_epoch(estimator, split, schedule, seed, epoch, checkpoint))
        with advancing():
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
