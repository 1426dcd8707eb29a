"""Tensors on disk, as safetensors, which cannot hold code."""

from collections.abc import Mapping
from pathlib import Path

from safetensors.torch import load_file, save_file
from torch import Tensor

from prosyntax.files.layout import FORMAT_VERSION

Weights = Mapping[str, Tensor]


def save_weights(weights: Weights, path: Path, **notes: str) -> None:
    tensors = {name: tensor.detach().cpu().contiguous().clone() for name, tensor in weights.items()}
    save_file(tensors, path, {"format": str(FORMAT_VERSION), **notes})


def load_weights(path: Path | None) -> Weights:
    return load_file(path) if path else {}
