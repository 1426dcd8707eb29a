"""A corpus's words as a predictor of events sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from prosyntax.files.ragged import Floats, Ints, list_lengths, starts_of
from prosyntax.files.schemas import EVENTS, Row

BOUNDARIES = ("intermediate", "intonational")


@dataclass(frozen=True)
class Words:
    """A row of `cues` and of `labels` for each word. `rules` are baselines' answers, by event and name."""

    kept: pa.Table
    cues: pd.DataFrame
    labels: pd.DataFrame
    rules: dict[tuple[str, str], NDArray[np.bool_]] = field(default_factory=dict)

    @cached_property
    def lengths(self) -> Ints:
        return list_lengths(self.kept["starts"])

    @cached_property
    def speakers(self) -> NDArray[np.object_]:
        return np.repeat(self.kept["speaker"].to_numpy(), self.lengths)

    def can_have(self, event: str) -> NDArray[np.bool_]:
        """Every sentence ends at a boundary, so its last word is no test of finding one."""
        possible = np.ones(len(self.cues), bool)
        possible[np.cumsum(self.lengths) - 1] = event not in BOUNDARIES
        return possible

    def labelled(self, event: str) -> NDArray[np.bool_]:
        return self.can_have(event) & self.labels[event].notna().to_numpy()


def neighbour(values: Floats, lengths: Ints, step: int) -> Floats:
    """Each word's value `step` words on, missing beyond its sentence."""
    place = np.arange(len(values)) - np.repeat(starts_of(lengths), lengths) + step
    return np.where((place >= 0) & (place < np.repeat(lengths, lengths)), np.roll(values, -step), np.nan)


def labels_of(kept: pa.Table, labels: Sequence[Row]) -> pd.DataFrame:
    """The LABELS of the kept sentences' words."""
    by_utterance = {row["utterance"]: row for row in labels}
    columns: dict[str, list[str | None]] = {event: [] for event in EVENTS}
    places = kept["utterance"].to_pylist(), kept["first_word"].to_pylist(), list_lengths(kept["starts"]).tolist()
    for utterance, first, length in zip(*places, strict=True):
        row = by_utterance.get(utterance)
        for event, column in columns.items():
            column += row[event][first : first + length] if row else [None] * length
    return pd.DataFrame(columns, dtype=object)
