"""Exact matching on sentence length, over many resamples."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from prosyntax.analysis.study import NotApplicable
from prosyntax.files.ragged import Floats


@dataclass(frozen=True)
class Matched:
    """One side of a matching: which of its sentences each resample drew."""

    drawn: NDArray[np.bool_]

    @cached_property
    def weights(self) -> Floats:
        """How often each sentence was drawn. The mean under these is the mean over all resamples."""
        return np.asarray(self.drawn.mean(axis=0))

    def means(self, values: Floats) -> Floats:
        return np.array([values @ chosen for chosen in self.drawn]) / self.drawn[0].sum()


def match_lengths(
    lengths: tuple[NDArray[np.integer], NDArray[np.integer]], resamples: int, seed: int
) -> tuple[Matched, Matched]:
    """Draw equally many sentences of each length from both sides. A length of 0 is never drawn."""
    generator = np.random.default_rng(seed)
    common = np.setdiff1d(np.intersect1d(*lengths), [0])
    if not len(common):
        raise NotApplicable("the two sides have no sentence length in common")
    first, second = (Matched(np.zeros((resamples, len(side)), bool)) for side in lengths)
    for length in common:
        members = [np.flatnonzero(side == length) for side in lengths]
        count = min(map(len, members))
        for matched, candidates in zip((first, second), members, strict=True):
            chosen = np.tile(np.arange(len(candidates)) < count, (resamples, 1))
            matched.drawn[:, candidates] = generator.permuted(chosen, axis=1)
    return first, second
