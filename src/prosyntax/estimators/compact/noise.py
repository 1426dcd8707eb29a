"""The random numbers of training, cut from one stored draw at places that the host chooses before each step.

So two conditions get the same dropout masks whatever else they draw, on any device and in a recorded step too.
On a CPU it is also quicker: drawing anew costs more than a layer.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

_POOL_SIZE = 2**22


class Noise:
    """A step cuts from the `pool` at most `uses` times."""

    def __init__(self, pool: NDArray[np.float32], uses: int, device: torch.device) -> None:
        values = torch.from_numpy(pool).to(device)
        self._pools = {torch.float32: values, torch.bfloat16: values.bfloat16()}
        self.starts = torch.zeros(uses, dtype=torch.int64, device=device)

    def choose(self, generator: np.random.Generator) -> None:
        """Where the next step cuts."""
        starts = generator.integers(_POOL_SIZE // 2, size=len(self.starts))
        self.starts.copy_(torch.from_numpy(starts), non_blocking=True)

    def like(self, x: Tensor, use: int) -> Tensor:
        """The first rows get the same numbers however many follow them."""
        pool, start = self._pools[x.dtype], self.starts[use]
        if x.is_cpu and 2 * x.numel() <= _POOL_SIZE:
            return pool[start : start + x.numel()].view(x.shape)
        # A slice would read its start on the host, which a recorded step cannot.
        return pool[(start + torch.arange(x.numel(), device=x.device)) % _POOL_SIZE].view(x.shape)


def normal_noise(deviation: float, seed: int, device: torch.device) -> Noise:
    return Noise(deviation * np.random.default_rng(seed).standard_normal(_POOL_SIZE, np.float32), 1, device)


def dropout_masks(share: float, uses: int, seed: int, device: torch.device) -> Noise:
    kept = np.random.default_rng(seed).random(_POOL_SIZE, np.float32) >= share
    return Noise(kept.astype(np.float32) / (1 - share), uses, device)


def dropped(x: Tensor, masks: Noise | None, use: int, training: bool) -> Tensor:
    return x * masks.like(x, use) if masks and training else x
