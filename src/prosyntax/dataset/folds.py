"""Assign sentences to folds in groups that training and testing must not share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from prosyntax.dataset.script import script_texts
from prosyntax.errors import InputError
from prosyntax.files.ragged import Ints
from prosyntax.files.schemas import FOLDS

_FEWEST_GROUPS = 12
_GROUPS_PER_FOLD = 3
_BLOCKS = 60
SCRIPT_PARTS = 3


@dataclass(frozen=True)
class Folds:
    """Each sentence's `fold`, and its `group`, by which intervals are clustered.

    With a script, folds are dealt by `text`. If `group` is the speaker, each fold is then tested in `part`s, dealt
    by speaker, so that no model has met either the text or the speaker that it scores.
    """

    group: Ints
    fold: Ints
    text: Ints | None = None
    part: Ints | None = None

    @classmethod
    def of(cls, table: pa.Table) -> "Folds":
        """From a table with the columns of FOLDS."""
        return cls(**{name: table[name].to_numpy() for name in FOLDS.names[1:] if name in table.column_names})

    def table(self, ids: pa.ChunkedArray) -> pa.Table:
        columns = {"sentence_id": ids} | {name: values for name, values in vars(self).items() if values is not None}
        return pa.table(columns, pa.schema(map(FOLDS.field, columns)))

    @property
    def unit(self) -> Ints:
        """What is dealt whole into folds."""
        return self.group if self.text is None else self.text

    @property
    def distinct(self) -> int:
        """The number of sentences, with all readings of a script's text as one."""
        return len(self.fold) if self.text is None else int(self.text.max()) + 1

    def dealt_again(self, folds: int, seed: int, sentences: Ints) -> "Folds":
        """Some of the sentences in another number of folds, by the same units. If those are too few, by blocks."""
        text, part = (None if own is None else _renumbered(own[sentences]) for own in (self.text, self.part))
        group = _renumbered(self.group[sentences])
        if text is None and not _fills(group, folds):
            group = np.arange(len(group)) * _GROUPS_PER_FOLD * folds // len(group)
        dealt = assign_folds(group if text is None else text, folds, seed)
        return Folds(group, dealt, text, part if part is not None and part.any() else None)

    def held_out(self, fold: int) -> list[tuple[Ints, Ints]]:
        """For each model of a fold, the sentences that it may learn from and those that it scores."""
        inside = self.fold == fold
        if self.part is None:
            return [(np.flatnonzero(~inside), np.flatnonzero(inside))]
        parts = (self.part == part for part in np.unique(self.part[inside]))
        return [(np.flatnonzero(~inside & ~own), np.flatnonzero(inside & own)) for own in parts]


def _renumbered(codes: Ints) -> Ints:
    return np.unique(codes, return_inverse=True)[1]


def _fills(groups: Ints, folds: int) -> bool:
    return groups.max() + 1 >= folds and np.bincount(groups).max() <= len(groups) / 2


def natural(text: str) -> list[str | int]:
    """A sort key that puts s2 before s10."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d{1,30})", text))]


def _serves(groups: Ints, folds: int, smallest_mean: int = 1) -> bool:
    """Whether there are enough groups for an interval, and none outweighs a fold."""
    sizes = np.bincount(groups)
    return len(sizes) >= _needed(folds) and sizes.max() <= len(groups) / max(folds, 3) and sizes.mean() >= smallest_mean


def _needed(folds: int) -> int:
    return max(_FEWEST_GROUPS, _GROUPS_PER_FOLD * folds)


def choose_groups(
    ids: Sequence[str], speakers: Sequence[str], recordings: Sequence[str], folds: int
) -> tuple[str, Ints]:
    """The grouping unit and each sentence's group: speaker, else recording, else contiguous block.

    Recordings must hold several sentences, or grouping by them would part neighbouring clips.
    """
    if len(ids) < _needed(folds):
        raise InputError(f"Only {len(ids)} sentences are usable; {folds} folds need at least {_needed(folds)}.")
    for unit, labels, smallest_mean in (("speaker", speakers, 1), ("recording", recordings, 2)):
        if _serves(groups := np.unique(labels, return_inverse=True)[1], folds, smallest_mean):
            return unit, groups
    order = sorted(range(len(ids)), key=lambda i: (speakers[i], natural(recordings[i]), natural(ids[i])))
    groups = np.empty(len(ids), np.int64)
    groups[order] = np.arange(len(ids)) * min(len(ids), max(_BLOCKS, _needed(folds))) // len(ids)
    return "block", groups


def assign_folds(groups: Ints, folds: int, seed: int) -> Ints:
    """Deal whole groups, largest first, each to the fold that has the fewest sentences."""
    sizes = np.bincount(groups)
    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    fold_of, totals = np.zeros(len(sizes), np.int64), np.zeros(folds, np.int64)
    for group in shuffled[np.argsort(-sizes[shuffled], kind="stable")]:
        fold_of[group] = totals.argmin()
        totals[fold_of[group]] += sizes[group]
    return fold_of[groups]


def speaker_folds(speakers: Ints, folds: int, seed: int) -> Ints:
    """Folds that never share a speaker, and so no more of them than there are speakers."""
    groups = _renumbered(speakers)
    return assign_folds(groups, min(folds, int(groups.max()) + 1), seed)


def deal(kept: pa.Table, folds: int, seed: int) -> tuple[str, Folds]:
    """What a corpus's sentences are grouped by, and their folds."""
    ids, speakers, recordings = (kept[name].to_pylist() for name in ("sentence_id", "speaker", "recording"))
    unit, groups = choose_groups(ids, speakers, recordings, folds)
    if (texts := script_texts(kept["words"], kept["speaker"])) is None:
        return unit, Folds(groups, assign_folds(groups, folds, seed))
    if (count := texts.max() + 1) < _needed(folds):
        raise InputError(
            f"The speakers read only {count} distinct texts; {folds} folds need at least {_needed(folds)}."
        )
    by_text, voices = assign_folds(texts, folds, seed), np.unique(speakers, return_inverse=True)[1]
    if _serves(voices, SCRIPT_PARTS):
        return "speaker and text", Folds(voices, by_text, texts, assign_folds(voices, SCRIPT_PARTS, seed))
    return "text", Folds(texts, by_text, texts)
