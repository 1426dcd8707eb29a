"""Categorical facts about words, as small whole numbers."""

import numpy as np

from prosyntax.files.ragged import Ints, starts_of


def crossed(*facts: Ints) -> Ints:
    """A code from 0 up for each combination of levels that occurs."""
    code = np.zeros(len(facts[0]), np.int64)
    for fact in facts:
        levels = fact.astype(np.int64) - fact.min()
        code = _compact(code * (int(levels.max()) + 1) + levels)
    return code


def _compact(code: Ints) -> Ints:
    if code.max() > 8 * len(code):
        return np.unique(code, return_inverse=True)[1]
    return (np.cumsum(np.bincount(code) > 0) - 1)[code]


def size_class(count: Ints) -> Ints:
    """0, 1, 2, 3, 4 to 5, 6 to 8, 9 to 13, 14 to 21, and more."""
    return np.searchsorted([1, 2, 3, 4, 6, 9, 14, 22], count, side="right")


class Positions:
    """Where each word stands in its sentence."""

    def __init__(self, n_words: Ints) -> None:
        self.length = np.repeat(n_words, n_words)
        self.before = np.arange(len(self.length)) - np.repeat(starts_of(n_words), n_words)
        self.after = self.length - 1 - self.before

    def shifted(self, fact: Ints, offset: int) -> Ints:
        """The fact of the word `offset` places on, or -1 beyond the sentence."""
        inside = (-self.before <= offset) & (offset <= self.after)
        return np.where(inside, np.roll(fact, -offset), -1)

    def edges(self, reach: int) -> Ints:
        """The distances to both ends of the sentence, counted up to `reach`."""
        return crossed(np.minimum(self.before, reach), np.minimum(self.after, reach))

    def place(self) -> Ints:
        """The length and the position together; roughly, in sentences of over 30 words."""
        return crossed(np.minimum(self.length, 31), np.where(self.length < 31, self.before, size_class(self.before)))
