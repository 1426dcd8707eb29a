"""What both of `reverse`'s models are told about a word, so that the tree gets no credit for it."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.estimators.reverse.givens import Control
from prosyntax.files.ragged import Ints, encoded, flat, list_lengths, starts_of
from prosyntax.language.columns import map_words
from prosyntax.language.words import bare


def _codes(lists: pa.Array) -> Ints:
    return encoded(pc.list_flatten(lists))[0].astype(np.int64)


def _marks_before(word: str) -> str:
    return word.lower().partition(bare(word))[0].strip()


def _marks_after(word: str) -> str:
    return word.lower().rpartition(bare(word))[2].strip()


def word_control(kept: pa.Table) -> Control:
    """Which word it is, and its number of syllables."""
    return Control([_codes(map_words(bare, kept["words"]))], [flat(kept["syllables"]).astype(np.float64)])


def punctuation_control(kept: pa.Table) -> Control:
    """The marks between the word and the next, and those between it and the one before."""
    before, after = (_codes(map_words(marks, kept["words"])) + 1 for marks in (_marks_before, _marks_after))
    first_words, kinds = starts_of(list_lengths(kept["words"])), before.max() + 1
    before_next, after_last = np.roll(before, -1), np.roll(after, 1)
    before_next[first_words - 1] = after_last[first_words] = 0
    if kinds == after.max() + 1 == 2:
        return Control()
    return Control([after * kinds + before_next, after_last * kinds + before])
