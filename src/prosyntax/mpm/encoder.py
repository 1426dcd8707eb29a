"""A model's middle layer as a representation of each frame."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from prosyntax.files.ragged import Floats, batched
from prosyntax.mpm.codes import contours, quantise
from prosyntax.mpm.network import MaskedProsodyModel, padded
from prosyntax.mpm.settings import ModelSettings
from prosyntax.training.hardware import best_device, mixed_precision
from prosyntax.training.weights import load_weights

Frames = NDArray[np.float32]
_FRAMES_AT_ONCE = {"cpu": 4000, "cuda": 150_000}
_OVERLAP_SHARE = 0.25


def _windows(frames: int, crop: int) -> Iterator[tuple[int, int, int]]:
    """Each window's start, and the frames that it answers for: those nearer its middle than any other's."""
    count = 1 + int(np.ceil(max(0, frames - crop) / (crop * (1 - _OVERLAP_SHARE))))
    starts = np.linspace(0, max(0, frames - crop), count).round().astype(int).tolist()
    cuts = [0, *((a + b + crop) // 2 for a, b in pairwise(starts)), frames]
    return zip(starts, cuts, cuts[1:], strict=False)


class Encoder:
    """Without `weights`, the model is untrained. There is no dropout and no mask."""

    def __init__(self, settings: ModelSettings, seed: int, weights: Path | None) -> None:
        self.size, self.device = settings.shape, best_device()
        torch.manual_seed(seed)
        self.network = MaskedProsodyModel(self.size, settings.codebook).to(self.device).eval()
        if weights:
            self.network.load_state_dict(load_weights(weights))

    @torch.no_grad()
    def __call__(self, tracks: Sequence[tuple[Floats, Floats]]) -> list[Frames]:
        """The states of each stretch of F0 and energy. One longer than a crop is seen in overlapping windows."""
        codes, crop = [quantise(contours(*own), self.network.codebook) for own in tracks], self.size.crop
        results = [np.zeros((len(own), self.size.width), np.float32) for own in codes]
        windows = [(at, *window) for at, own in enumerate(codes) for window in _windows(len(own), crop)]
        windows.sort(key=lambda window: min(crop, len(codes[window[0]])))
        rows = _FRAMES_AT_ONCE[self.device.type] // crop
        for chosen in batched(windows, rows):
            batch, real = (t.to(self.device) for t in padded([codes[at][s : s + crop] for at, s, *_ in chosen], 20))
            with mixed_precision(self.device):
                states = self.network.states(batch, real, ~real, self.size.feature_layer).float().cpu().numpy()
            for own, (at, start, first, end) in zip(states, chosen, strict=True):
                results[at][first:end] = own[first - start : end - start]
        return results
