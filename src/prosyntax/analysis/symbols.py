"""The word and the phrase that each symbol of a structure belongs to."""

import numpy as np

from prosyntax.estimators.targets import CLOSING, OPENING, Targets
from prosyntax.files.ragged import Ints


def phrase_openings(targets: Targets) -> Ints:
    """For each symbol, the position of the opening of the phrase that it opens, closes or stands in."""
    kinds = targets.kinds[targets.symbols]
    level = (np.cumsum((kinds == OPENING) * 1 - (kinds == CLOSING)) + (kinds == CLOSING)).astype(np.int16)
    # At any one level, each opening is followed by its terminals and its closing.
    order = np.argsort(level, kind="stable")
    latest_opening = np.maximum.accumulate(np.where(kinds[order] == OPENING, np.arange(len(order)), 0))
    openings = np.empty(len(order), np.int64)
    openings[order] = order[latest_opening]
    return openings


def word_positions(targets: Targets) -> Ints:
    """For each symbol, its word's place in the sentence, from 1.

    An opening belongs to the word after it, and a closing to the word before.
    """
    begun = np.cumsum(targets.advance) - np.repeat(targets.word_starts, targets.lengths)
    opens = targets.kinds[targets.symbols] == OPENING
    return (begun + opens).clip(1, np.repeat(targets.n_words, targets.lengths))
