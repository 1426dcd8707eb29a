"""The network: an embedding and an output for each stream, around Conformer blocks."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from prosyntax.mpm.conformer import Conformer, sinusoids
from prosyntax.mpm.settings import STREAMS, Size


class MaskedProsodyModel(nn.Module):
    def __init__(self, size: Size, codebook: int) -> None:
        super().__init__()
        self.size, self.codebook = size, codebook
        # Neighbouring codes start alike, since they stand for neighbouring values. The last row is the mask's.
        smooth = sinusoids(torch.arange(codebook) * 16 / codebook, 16, 8)
        rows = [smooth @ torch.randn(16, size.width) / 4 for _ in STREAMS]
        self.embedding = nn.Parameter(torch.cat([*rows, torch.randn(1, size.width) / 2]))
        self.conformer = Conformer(size.width, size.layers, size.dropout)
        self.output = nn.Linear(size.width, len(STREAMS) * codebook)

    def states(self, codes: Tensor, real: Tensor, masked: Tensor, layers: int | None = None) -> Tensor:
        """`codes` is utterances by frames by streams. Training and use both come through here."""
        ids = codes.long() + self.codebook * torch.arange(len(STREAMS), device=codes.device)
        ids = ids.masked_fill((masked | ~real)[..., None], len(self.embedding) - 1)
        x = functional.embedding(ids, self.embedding).sum(dim=2)
        lower = torch.is_autocast_enabled(x.device.type)
        return self.conformer(x.to(torch.get_autocast_dtype(x.device.type)) if lower else x, real, layers)

    def forward(self, codes: Tensor, real: Tensor, masked: Tensor, wanted: Tensor) -> Tensor:
        """Logits, as frames by streams by codes, for the `wanted` places among all the batch's frames."""
        states = self.states(codes, real, masked).flatten(0, 1).index_select(0, wanted)
        return self.output(states).float().unflatten(1, (len(STREAMS), self.codebook))


def padded(sequences: Sequence[NDArray[np.generic]], multiple: int = 1) -> tuple[Tensor, Tensor]:
    """Sequences as one batch, and which of its places are real."""
    lengths = np.array([len(sequence) for sequence in sequences])
    real = np.arange(lengths.max() + -lengths.max() % multiple) < lengths[:, None]
    batch = np.zeros((*real.shape, *sequences[0].shape[1:]), sequences[0].dtype)
    batch[real] = np.concatenate(sequences)
    return torch.from_numpy(batch), torch.from_numpy(real)
