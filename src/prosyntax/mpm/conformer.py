"""Conformer blocks (Gulati et al. 2020) in which padding can reach no real frame."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

_HEAD_WIDTH, _KERNEL = 128, 15


def sinusoids(values: Tensor, width: int, longest: float) -> Tensor:
    """Waves whose periods run from about six to six times `longest`."""
    angles = values[:, None] * longest ** -torch.linspace(0, 1, width // 2, device=values.device)
    return torch.cat([angles.sin(), angles.cos()], dim=1)


def _feed_forward(width: int) -> nn.Sequential:
    return nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.SiLU(), nn.Linear(4 * width, width))


def _attend(query: Tensor, key: Tensor, value: Tensor, real: Tensor) -> Tensor:
    """On a CPU, two plain products take a third of the fused kernel's time."""
    if query.is_cuda:
        return functional.scaled_dot_product_attention(query, key, value, real)
    scores = (query * query.shape[-1] ** -0.5) @ key.mT + real.to(query.dtype).log()
    return scores.softmax(dim=-1) @ value


class Block(nn.Module):
    """The convolution module has a layer norm in place of the batch norm, which would count the padding."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.heads = math.gcd(width, max(1, width // _HEAD_WIDTH))
        self.first, self.last = _feed_forward(width), _feed_forward(width)
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.attended = nn.Linear(width, width)
        self.gate = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.GLU())
        # In two dimensions the frames stay in their order in memory, which is several times as fast.
        self.depthwise = nn.Conv2d(width, width, (1, _KERNEL), padding=(0, _KERNEL // 2), groups=width)
        self.convolved = nn.Sequential(nn.LayerNorm(width), nn.SiLU(), nn.Linear(width, width))
        self.norm = nn.LayerNorm(width)

    def forward(self, x: Tensor, real: Tensor) -> Tensor:
        x = x.add(self.dropout(self.first(x)), alpha=0.5)
        query, key, value = self.project(x).unflatten(2, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        heard = _attend(query, key, value, real[:, None, None])
        x = x + self.dropout(self.attended(heard.transpose(1, 2).flatten(2)))
        gated = (self.gate(x) * real[..., None])[:, None].permute(0, 3, 1, 2)
        x = x + self.dropout(self.convolved(self.depthwise(gated).permute(0, 2, 3, 1)[:, 0]))
        return self.norm(x.add(self.dropout(self.last(x)), alpha=0.5))


class Conformer(nn.Module):
    """`real` is false for padding."""

    def __init__(self, width: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.blocks = nn.ModuleList(Block(width, dropout) for _ in range(layers))

    def forward(self, x: Tensor, real: Tensor, layers: int | None = None) -> Tensor:
        x = x + sinusoids(torch.arange(x.shape[1], device=x.device), x.shape[2], 1000).to(x.dtype)
        for block in list(self.blocks)[:layers]:
            x = block(x, real)
        return x
