"""The linear probe and the Conformer probe, and their training."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from prosyntax.files.ragged import Ints
from prosyntax.mpm.conformer import Conformer
from prosyntax.mpm.network import padded
from prosyntax.mpm.probing.settings import ProbeSchedule
from prosyntax.mpm.probing.tasks import IGNORED
from prosyntax.training.hardware import best_device, mixed_precision
from prosyntax.training.optimiser import Optimiser

Units = NDArray[np.floating]
_MOST_UNITS = 64
_BLOCKS, _WEIGHT_DECAY = 2, 0.01


class Probe(nn.Module):
    """Gives logits for each unit, or if `pools` one set for the sequence. With a `width` it has Conformer blocks."""

    def __init__(self, n_inputs: int, n_classes: int, width: int | None, pools: bool) -> None:
        super().__init__()
        self.pools = pools
        self.entry = nn.Linear(n_inputs, width) if width else None
        self.conformer = Conformer(width, _BLOCKS, dropout=0) if width else None
        self.output = nn.Linear(width * (1 + pools) if width else n_inputs, n_classes)
        # The paper's rate is so low that a random start would outweigh much of what is learned.
        for parameter in self.output.parameters():
            nn.init.zeros_(parameter)

    def forward(self, x: Tensor, real: Tensor) -> Tensor:
        if self.entry and self.conformer:
            x = self.conformer(self.entry(x), real)
            if self.pools:
                mean = (x * real[..., None]).sum(dim=1) / real.sum(dim=1, keepdim=True)
                x = torch.cat([mean, x.masked_fill(~real[..., None], -torch.inf).amax(dim=1)], dim=1)[:, None]
        return self.output(x).float()


def _batches(lengths: Ints, shape: tuple[int, int], generator: np.random.Generator) -> Ints:
    """Random batches, each from one quarter of the utterances by length, so that little is padding."""
    order = np.lexsort((generator.random(len(lengths)), lengths))
    place = (generator.integers(4, size=(shape[0], 1)) + generator.random(shape)) / 4
    return order[(place * len(order)).astype(np.int64)]


class Prober:
    """One probe's training on one fold. Inputs are z-scored by the training utterances. A linear one has no `width`."""

    def __init__(self, width: int | None, n_classes: int, pools: bool, settings: ProbeSchedule) -> None:
        self.width, self.n_classes, self.pools, self.settings = width, n_classes, pools, settings
        self.device = best_device()

    def _logits(self, sequences: Sequence[Units]) -> Tensor:
        batch, real = (tensor.to(self.device) for tensor in padded(sequences, 4 if self.width else 1))
        with mixed_precision(self.device, bool(self.width)):
            return self.probe((batch - self.mean) / self.deviation, real)

    def train(self, units: Sequence[Units], targets: Sequence[Ints], seed: int) -> None:
        """AdamW, with a rate that rises over `warm_up` steps and then falls in a line to zero."""
        settings, generator = self.settings, np.random.default_rng(seed)
        torch.manual_seed(seed)
        sample = torch.from_numpy(np.concatenate(units[:: 1 + sum(map(len, units)) // 50_000])).to(self.device).float()
        self.mean, self.deviation = sample.mean(dim=0), sample.std(dim=0).clamp(min=1e-3)
        self.probe = Probe(sample.shape[1], self.n_classes, self.width, self.pools).to(self.device).train()
        optimiser = Optimiser(dict(self.probe.named_parameters()), _WEIGHT_DECAY, 0.999)
        lengths = np.minimum(list(map(len, units)), _MOST_UNITS)
        # One divisor for all batches, or those of short utterances would count for more.
        usual = settings.batch_size * (1 if self.pools else lengths.mean())
        steps, warm_up = settings.steps, settings.warm_up
        for step, chosen in enumerate(_batches(lengths, (steps, settings.batch_size), generator)):
            starts = generator.integers([max(1, len(units[at]) - _MOST_UNITS + 1) for at in chosen])
            crops = [(at, slice(start, start + _MOST_UNITS)) for at, start in zip(chosen, starts, strict=True)]
            logits = self._logits([units[at][crop] for at, crop in crops])
            truth = np.full(logits.shape[:2], IGNORED)
            for row, (at, crop) in zip(truth, crops, strict=True):
                own = targets[at] if self.pools else targets[at][crop]
                row[: len(own)] = own
            wanted = torch.from_numpy(truth).to(self.device).flatten()
            (
                functional.cross_entropy(logits.flatten(0, 1), wanted, ignore_index=IGNORED, reduction="sum") / usual
            ).backward()
            share = (step + 1) / warm_up if step < warm_up else (steps - step) / (steps - warm_up)
            optimiser.rate.fill_(settings.learning_rate * share)
            optimiser.step()

    @torch.no_grad()
    def answers(self, units: Sequence[Units]) -> Iterator[Ints]:
        """The likeliest classes for each utterance. A long one is taken in parts as long as the training crops."""
        self.probe.eval()
        for own in units:
            parts = np.array_split(own, -(-len(own) // _MOST_UNITS))
            logits = self._logits(parts)
            if self.pools:
                yield logits.sum(dim=0).argmax(dim=1).cpu().numpy()
            else:
                classes = logits.argmax(dim=2).cpu().numpy()
                yield np.concatenate([row[: len(part)] for row, part in zip(classes, parts, strict=True)])
