"""The model's two sizes, and its options."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from prosyntax.config.base import Count, Distinct, Settings, Text, one_of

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


class ModelSettings(Settings):
    """What makes one pretrained model, apart from its mask, seed and data."""

    size: Annotated[str, one_of("size of `mpm`", SIZES)]
    steps: Count | None
    codebook: Annotated[Count, Field(ge=4, le=512)]

    @property
    def shape(self) -> Size:
        return replace(SIZES[self.size], steps=self.steps or SIZES[self.size].steps)


class MpmSettings(ModelSettings):
    pretrain_on: Distinct[Text] | None
    mask: Literal["random"] | Annotated[Count, Field(le=LONGEST_MASK)]
    dimensions: Annotated[Count, Field(le=64)]
