"""The tasks and representations that can be asked for."""

import re
from typing import Annotated, Literal

from pydantic import Field

from prosyntax.config.base import Count, Distinct, Folds, Location, Positive, Settings, Text, Whole
from prosyntax.mpm.settings import LONGEST_MASK, RANDOM

TASKS = {"syllables": ("ser", "correlation"), "boundary": ("f1",), "prominence": ("f1",), "emotion": ("wa", "ua")}
"""With their metrics."""
EVENT_OF = {"prominence": "accent", "boundary": "intermediate"}
"""The tasks that need labels."""

FIXED_REPRESENTATIONS = ("untrained", "raw", "cwt", "mel")
SPEECH_MODEL = "speech."


def mask_of(representation: str) -> str | None:
    """The masking strategy of `mpm_16` or `mpm_random`; None for any other name."""
    named = re.fullmatch(rf"mpm_({RANDOM}|[1-9]\d{{0,2}})", representation)
    return named[1] if named and (named[1] == RANDOM or int(named[1]) <= LONGEST_MASK) else None


def is_own_network(representation: str) -> bool:
    return representation == "untrained" or bool(mask_of(representation))


def frames_per_vector(representation: str) -> int:
    """wav2vec 2.0 and HuBERT give a vector every 20 ms."""
    return 2 if representation.startswith(SPEECH_MODEL) else 1


class Tasks(Settings):
    """The corpus of each task that is to be run."""

    syllables: Text | None = None
    boundary: Text | None = None
    prominence: Text | None = None
    emotion: Text | None = None


class ProbeSchedule(Settings):
    folds: Folds
    steps: Count
    batch_size: Count
    learning_rate: Positive
    warm_up: Annotated[Whole, Field(ge=0)]


class ProbingSettings(ProbeSchedule):
    tasks: Tasks
    representations: Distinct[Location]
    probes: Distinct[Literal["linear", "conformer"]]
    width: Annotated[Count, Field(multiple_of=32)]
