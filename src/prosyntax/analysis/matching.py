"""Exact matching on sentence length, over many resamples."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from prosyntax.analysis.corpus import NotApplicable
from prosyntax.analysis.models import Sample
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


def matching_weights(first: NDArray[np.integer], second: NDArray[np.integer]) -> tuple[Floats, Floats]:
    """What the weights of `match_lengths` tend to: each length counts on both sides as often as on the rarer."""
    counts = [np.bincount(side, minlength=max(first.max(), second.max()) + 1) for side in (first, second)]
    if not (common := np.minimum(*counts)).any():
        raise NotApplicable("the two sides have no sentence length in common")
    return common[first] / counts[0][first], common[second] / counts[1][second]


def within_lengths(sample: Sample, lengths: NDArray[np.integer], weights: Floats) -> Sample:
    """Matching fixes the number at each length, so variance between lengths is taken out."""
    at_length = np.bincount(lengths, weights * sample.per_sentence) / np.bincount(lengths, weights).clip(min=1e-12)
    shift = np.average(sample.per_sentence, weights=weights) - at_length[lengths]
    return replace(sample, values=sample.values + shift[:, None])
