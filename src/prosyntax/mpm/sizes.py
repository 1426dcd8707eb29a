"""The model's two sizes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

RANDOM, LONGEST_MASK = "random", 128
STREAMS = ("pitch", "energy", "voicing")


@dataclass(frozen=True)
class Size:
    """Features are the output of block `feature_layer`. `crop` is the most frames that the model sees at once."""

    layers: int
    width: int
    feature_layer: int
    steps: int
    batch_size: int
    crop: int
    learning_rate: float
    dropout: float


SIZES = {
    "paper": Size(16, 256, 8, 10_000, 256, 600, 0.001, 0.1),
    "small": Size(4, 96, 2, 3_000, 16, 300, 0.004, 0),
}


def size_of(settings: Mapping[str, Any]) -> Size:
    size = SIZES[settings["size"]]
    return replace(size, steps=settings["steps"] or size.steps)
