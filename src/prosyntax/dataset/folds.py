"""Assign sentences to folds in groups that training and testing must not share."""

import re
from collections.abc import Sequence

import numpy as np

from prosyntax.errors import InputError
from prosyntax.files.ragged import Ints

_FEWEST_GROUPS = 12
_GROUPS_PER_FOLD = 3
_BLOCKS = 60


def natural(text: str) -> list[str | int]:
    """A sort key that puts s2 before s10."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d{1,30})", text))]


def choose_groups(
    ids: Sequence[str], speakers: Sequence[str], recordings: Sequence[str], folds: int
) -> tuple[str, Ints]:
    """The grouping unit and each sentence's group: speaker, else recording, else contiguous block.

    A unit serves if it gives enough groups for a bootstrap and none outweighs a fold. Recordings
    must also hold several sentences, or grouping by them would part neighbouring clips.
    """
    needed = max(_FEWEST_GROUPS, _GROUPS_PER_FOLD * folds)
    if len(ids) < needed:
        raise InputError(f"Only {len(ids)} sentences are usable; {folds} folds need at least {needed}.")
    for unit, labels, smallest_mean in (("speaker", speakers, 1), ("recording", recordings, 2)):
        _, groups, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        if len(sizes) >= needed and sizes.max() <= len(ids) / max(folds, 3) and sizes.mean() >= smallest_mean:
            return unit, groups
    order = sorted(range(len(ids)), key=lambda i: (speakers[i], natural(recordings[i]), natural(ids[i])))
    groups = np.empty(len(ids), np.int64)
    groups[order] = np.arange(len(ids)) * min(len(ids), max(_BLOCKS, needed)) // len(ids)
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
    groups = np.unique(speakers, return_inverse=True)[1]
    return assign_folds(groups, min(folds, int(groups.max()) + 1), seed)
