"""Pretrain one model, through the training loop and the checkpoints that the estimators use."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.files.hashing import stable_number
from prosyntax.files.ragged import Ints
from prosyntax.files.schemas import FRAME_S, Tracks
from prosyntax.files.tables import array_rows
from prosyntax.mpm.codes import Codes, contours, quantise
from prosyntax.mpm.masking import span_masks
from prosyntax.mpm.network import MaskedProsodyModel, padded
from prosyntax.mpm.settings import ModelSettings
from prosyntax.training.hardware import mixed_precision
from prosyntax.training.loop import Checkpoint, Schedule, fit
from prosyntax.training.optimiser import Optimiser
from prosyntax.training.split import Split

_STEPS_PER_CHECKPOINT, _WARM_UP = 250, 0.05
_HELD_OUT_SHARE, _MOST_HELD_OUT, _MOST_SCORED = 0.1, 40, 512
_FRAMES_AT_ONCE = {"cpu": 10_000, "cuda": 80_000}
"""A larger batch is run in parts, which bounds memory and changes no result."""


@dataclass(frozen=True)
class Speech:
    """Each utterance's codes, and a number for its speaker."""

    codes: list[Codes]
    speakers: Ints

    @classmethod
    def read(cls, tracks: Iterable[Path], codebook: int) -> "Speech":
        """From the tracks of any corpora. Their order does not matter."""
        found = {}
        for path in tracks:
            corpus = layout.corpus_of(path)
            for row in array_rows(Tracks, path, columns=["utterance", "speaker", "f0", "energy", "reason"]):
                if not row["reason"]:
                    codes = quantise(contours(row["f0"], row["energy"]), codebook)
                    found[corpus, row["utterance"]] = codes, stable_number(f"{corpus} {row['speaker']}")
        if len(found) < 2:
            raise InputError("There is too little audio to pretrain on.")
        ordered, speakers = zip(*(found[key] for key in sorted(found)), strict=True)
        return cls(list(ordered), np.unique(speakers, return_inverse=True)[1])

    @property
    def hours(self) -> float:
        return round(sum(map(len, self.codes)) * FRAME_S / 3600, 2)

    def split(self) -> Split:
        """A tenth of the speakers are held out, or of the utterances if there is one speaker. They choose nothing."""
        groups = self.speakers if self.speakers.any() else np.arange(len(self.codes))
        is_held = groups < min(_MOST_HELD_OUT, math.ceil(_HELD_OUT_SHARE * (groups.max() + 1)))
        held = np.flatnonzero(is_held)
        held = held[:: math.ceil(len(held) / _MOST_SCORED)]
        return Split(np.flatnonzero(~is_held), held, held)


@dataclass(frozen=True)
class Batch:
    codes: Tensor
    real: Tensor
    masked: NDArray[np.bool_]


class Pretraining:
    """The model with all that `training.loop.fit` asks of it. An epoch is some hundreds of steps."""

    def __init__(
        self, speech: Speech, settings: ModelSettings, mask: int | str, seed: int, device: torch.device
    ) -> None:
        self.speech, self.mask, self.device = speech, mask, device
        self.size, self.seed = settings.shape, seed
        torch.manual_seed(self.seed)
        self.network = MaskedProsodyModel(self.size, settings.codebook).to(device)
        parameters = dict(self.network.named_parameters())
        matrices = [weights for weights in self.network.conformer.parameters() if weights.ndim == 2]
        self.optimiser = Optimiser(parameters, 0.05, 0.99, matrices)
        self.optimiser_state = self.optimiser.state
        self.epochs = math.ceil(self.size.steps / _STEPS_PER_CHECKPOINT)
        self.generator = np.random.default_rng(self.seed)

    def train(self, checkpoint: Checkpoint | None = None) -> list[float]:
        schedule = Schedule(self.epochs, lambda done: min(done / _WARM_UP, 1 - done), margin=math.inf)
        return fit(self, self.speech.split(), schedule, self.seed, checkpoint)

    def start_epoch(self, sentences: Ints, generator: np.random.Generator) -> list[Ints]:
        """An utterance is drawn as often as it has crops' worth of frames, and at least as a short one is."""
        self.generator = generator
        crops = np.array([max(len(self.speech.codes[at]), self.size.crop) for at in sentences])
        shape = round(self.size.steps / self.epochs), self.size.batch_size
        return list(generator.choice(sentences, shape, p=crops / crops.sum()))

    def batch(self, utterances: Ints, generator: np.random.Generator) -> Batch:
        whole, crop = [self.speech.codes[at] for at in utterances], self.size.crop
        starts = generator.integers([max(1, len(codes) - crop + 1) for codes in whole])
        codes, real = padded([codes[start : start + crop] for codes, start in zip(whole, starts, strict=True)])
        return Batch(codes, real, span_masks(real.numpy().sum(axis=1), self.mask, generator))

    def predictions(self, batch: Batch) -> Iterator[tuple[Tensor, Tensor]]:
        """The logits and the true codes of the masked frames, some rows at a time. Nothing waits for a GPU."""
        rows = max(1, _FRAMES_AT_ONCE[self.device.type] // batch.real.shape[1])
        for part in (slice(first, first + rows) for first in range(0, len(batch.real), rows)):
            parts = batch.codes[part], batch.real[part], batch.masked[part], np.flatnonzero(batch.masked[part])
            codes, real, masked, wanted = (torch.as_tensor(p).to(self.device, non_blocking=True) for p in parts)
            with mixed_precision(self.device):
                logits = self.network(codes, real, masked, wanted)
            yield logits, codes.flatten(0, 1)[wanted].long()

    def _losses(self, batch: Batch) -> Iterator[Tensor]:
        """In parts, the sum over streams of the masked frames' mean cross-entropy, divided by log c."""
        scale = 1 / (int(batch.masked.sum()) * math.log(self.network.codebook))
        for logits, truth in self.predictions(batch):
            yield functional.cross_entropy(logits.flatten(0, 1), truth.flatten(), reduction="sum") * scale

    def learn(self, sentences: Ints, rate: float) -> None:
        self.network.train()
        for loss in self._losses(self.batch(sentences, self.generator)):
            loss.backward()
        self.optimiser.rate.fill_(self.size.learning_rate * rate)
        self.optimiser.step()

    def held_out(self, utterances: Ints) -> Iterator[tuple[Ints, Batch]]:
        """The same crops and masks each time, in small batches so that `random` draws many lengths."""
        self.network.eval()
        generator = np.random.default_rng(self.seed)
        for own in np.array_split(utterances, math.ceil(len(utterances) / 8)):
            yield own, self.batch(own, generator)

    @torch.no_grad()
    def mean_loss(self, sentences: Ints) -> float:
        return float(np.mean([float(sum(self._losses(batch))) for _, batch in self.held_out(sentences)]))
