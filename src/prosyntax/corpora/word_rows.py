"""Which rows of a word table are spoken words, and which are punctuation, silence or a fault."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prosyntax.files.ragged import Floats, Ints, encoded
from prosyntax.language.words import (
    BARE_SILENCE,
    UNHEARD,
    UNKNOWN_MARK,
    is_note,
    is_phrase,
    is_unknown,
    letters,
    normalise,
    without_noises,
)

_RAREST_SILENCE_MARK = 0.001


@dataclass(frozen=True)
class SpokenWords:
    rows: Ints
    """The row of each word, sentence by sentence."""
    texts: pa.Array
    """Each word, with the rows of punctuation that follow it."""
    faulty_rows: dict[str, Ints]
    """By reason."""


def _without_marks(spellings: list[str], counts: Ints) -> list[str]:
    """Bare "sp", "pau" and "sil" mark silence where they are common. A rare one is a word that was cut off."""
    texts = [without_noises(normalise(spelling)) for spelling in spellings]
    if counts[[bool(BARE_SILENCE.match(text)) for text in texts]].sum() < _RAREST_SILENCE_MARK * counts.sum():
        return texts
    return [BARE_SILENCE.sub("", text) for text in texts]


def _is_unknown_mark(text: str) -> bool:
    return is_unknown(text) or (is_note(text) and not UNHEARD.search(text))


def _in_order(sentence: Ints, starts: Floats) -> Ints:
    """A sentence's rows go by time, unless one of them has none."""
    is_untimed = np.bincount(sentence, np.isnan(starts)) > 0
    times = np.where(is_untimed[sentence], 0, starts)
    to_next_sentence, to_next_time = np.diff(sentence), np.diff(times)
    is_sorted = np.all((to_next_sentence > 0) | ((to_next_sentence == 0) & (to_next_time >= 0)))
    return np.arange(len(sentence)) if is_sorted else np.lexsort((times, sentence))


def spoken_rows(cells: pa.ChunkedArray, sentence: Ints, starts: Floats) -> SpokenWords:
    """From each row's word cell, sentence number and start."""
    spelling, spellings = encoded(cells)
    texts = _without_marks(spellings.to_pylist(), np.bincount(spelling))

    def for_each_row(test: Callable[[str], object]) -> NDArray[np.bool_]:
        return np.array([bool(test(text)) for text in texts])[spelling]

    is_filled, is_word = for_each_row(bool), for_each_row(letters)
    rows = _in_order(sentence, starts)
    rows = rows[is_filled[rows]]
    # Punctuation before its sentence's first word has no word to join.
    sentence_of_latest_word = np.maximum.accumulate(np.where(is_word[rows], sentence[rows], -1))
    rows = rows[sentence_of_latest_word == sentence[rows]]
    words_at = np.flatnonzero(is_word[rows])
    pieces = pa.ListArray.from_arrays(np.append(words_at, len(rows)), pa.array(texts).take(spelling[rows]))
    faulty_rows = {
        UNKNOWN_MARK: np.flatnonzero(for_each_row(_is_unknown_mark)),
        "a row holds several words, but each word needs its own times": np.flatnonzero(for_each_row(is_phrase)),
    }
    return SpokenWords(rows[words_at], pc.binary_join(pieces, " "), faulty_rows)
