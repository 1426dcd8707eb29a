"""All the random numbers of an epoch, so that a checkpoint can say how far they have been drawn."""

import json
from typing import Any

import numpy as np
import torch


class EpochGenerator(np.random.Generator):
    """It keeps track of the generators that are spawned from it."""

    def __init__(self, bit_generator: np.random.BitGenerator) -> None:
        super().__init__(bit_generator)
        self.spawned: list[Any] = []

    @classmethod
    def seeded(cls, seed: int, epoch: int) -> "EpochGenerator":
        """Seeds PyTorch too."""
        generator = cls(np.random.PCG64([seed, epoch]))
        torch.manual_seed(generator.integers(2**62))
        return generator

    def spawn(self, n_children: int) -> list[np.random.Generator]:
        self.spawned += (children := super().spawn(n_children))
        return children

    def _streams(self) -> list[np.random.BitGenerator]:
        return [self.bit_generator, *(stream for child in self.spawned for stream in child._streams())]

    def positions(self) -> str:
        """Its own, its descendants' and PyTorch's, as JSON."""
        cuda = torch.cuda.get_rng_state().tolist() if torch.cuda.is_initialized() else None
        numpy = [stream.state for stream in self._streams()]
        return json.dumps({"numpy": numpy, "cpu": torch.get_rng_state().tolist(), "cuda": cuda})

    def move_to(self, positions: str) -> None:
        saved = json.loads(positions)
        for stream, state in zip(self._streams(), saved["numpy"], strict=True):
            stream.state = state
        torch.set_rng_state(torch.tensor(saved["cpu"], dtype=torch.uint8))
        if saved["cuda"] and torch.cuda.is_initialized():
            torch.cuda.set_rng_state(torch.tensor(saved["cuda"], dtype=torch.uint8))
