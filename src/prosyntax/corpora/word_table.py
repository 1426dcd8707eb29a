"""A table with one row per spoken word. Further numeric columns are features."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prosyntax.corpora.utterances import leave_out
from prosyntax.errors import InputError
from prosyntax.ragged import Floats, Ints, encoded, per_sentence, starts_of
from prosyntax.reading.delimited import read_delimited
from prosyntax.reading.folders import AUDIO_SUFFIXES, FileIndex, composed
from prosyntax.reading.numbers import decimal_mark, numbers, seconds, ungrouped
from prosyntax.schemas import UTTERANCES
from prosyntax.tables import from_columns
from prosyntax.text.words import SILENCE, UNKNOWN, letters, normalise, unknown_note, without_noises

_REQUIRED = ("sentence_id", "speaker", "word", "start", "end")
_LONGEST_TYPICAL_WORD_S = 5
_RAREST_SILENCE_MARK = 0.001

_PerSentence = tuple[Ints, pa.Array, NDArray[np.bool_]]


def _silence_marks(types: list[str], counts: Ints) -> Collection[str]:
    """Bare "sp", "pau" and "sil" mark silence where they are common. A rare one is a word that was cut off."""
    also_words = {mark for mark in SILENCE if mark.isalpha()}
    common = counts[[word in also_words for word in types]].sum() >= _RAREST_SILENCE_MARK * counts.sum()
    return SILENCE if common else SILENCE - also_words


def _spoken(cells: pa.ChunkedArray, sentence: Ints, starts: Floats) -> tuple[Ints, pa.Array, NDArray[np.bool_]]:
    """The rows of the spoken words in order, those words with any rows of punctuation, and the rows of unknown marks.

    Rows go by time, unless one of their sentence has none.
    """
    kind, written = encoded(cells)
    types = [without_noises(normalise(word)) for word in written.to_pylist()]
    silence = _silence_marks(types, np.bincount(kind))
    is_silent, is_word = (np.array(list(map(test, types)), bool) for test in (silence.__contains__, letters))
    untimed = np.bincount(sentence, np.isnan(starts)) > 0
    rows = np.lexsort((np.where(untimed[sentence], 0, starts), sentence))
    rows = rows[~is_silent[kind[rows]]]
    # A mark before its sentence's first word has no word to join.
    latest = np.maximum.accumulate(np.where(is_word[kind[rows]], sentence[rows], -1))
    rows = rows[latest == sentence[rows]]
    begins = np.flatnonzero(is_word[kind[rows]])
    pieces = pa.ListArray.from_arrays(np.append(begins, len(rows)), pa.array(types, pa.string()).take(kind[rows]))
    is_mark = np.array([word in UNKNOWN or unknown_note(word) == word for word in types], bool) & ~is_silent
    return rows[begins], pc.binary_join(pieces, " "), is_mark[kind]


def _of_sentences(cells: pa.ChunkedArray, sentence: Ints) -> _PerSentence:
    """Each sentence's value as a code and as text, and whether its rows name several. Empty cells name none."""
    codes, names = encoded(cells)
    named = np.flatnonzero(pc.binary_length(names).to_numpy()[codes])
    own = np.full(sentence.max() + 1, -1)
    own[sentence[named]] = codes[named]
    several = np.bincount(sentence[named], own[sentence[named]] != codes[named], len(own)) > 0
    return own, names.take(pa.array(own, mask=own < 0)), several


def _owner(cells: pa.Table, name: str, given: str | None) -> pa.ChunkedArray:
    """The column, or one value for all rows if that is given or there is no column."""
    return cells[name] if name in cells.column_names and not given else pa.chunked_array([pa.repeat(given, len(cells))])


def _sentences(ids: pa.ChunkedArray, owners: list[pa.ChunkedArray]) -> tuple[Ints, pa.Array, list[_PerSentence]]:
    """Each row's sentence, their ids, and their owners. Ids that start again for each owner get those in front."""
    sentence, names = encoded(ids)
    found = [_of_sentences(own, sentence) for own in owners]
    if all(2 * several.sum() <= len(names) for _, _, several in found):
        return sentence, names, found
    named = [pc.fill_null_forward(pc.if_else(pc.equal(own, ""), None, own)) for own in owners]
    sentence, names = encoded(pc.binary_join_element_wise(*named, ids, "/", null_handling="skip"))
    return sentence, names, [_of_sentences(own, sentence) for own in owners]


def _ends(first_starts: Floats, speaker: Ints, recording: Ints) -> pa.Array:
    """A sentence's stretch of the recording ends where its speaker's next sentence starts."""
    timed = np.flatnonzero((recording >= 0) & ~np.isnan(first_starts))
    timed = timed[np.lexsort((first_starts[timed], speaker[timed], recording[timed]))]
    follows = (np.diff(speaker[timed]) == 0) & (np.diff(recording[timed]) == 0)
    ends = np.full(len(speaker), np.nan)
    ends[timed[:-1][follows]] = first_starts[timed[1:][follows]]
    return pa.array(ends, from_pandas=True)


def _own_features(features: Mapping[str, Floats], lengths: Ints) -> pa.Array:
    lists = pa.concat_arrays(
        [per_sentence(values, lengths) for values in features.values()] or [pa.array([], pa.list_(pa.float64()))]
    )
    sentence, feature = np.divmod(np.arange(len(lists)), max(1, len(features)))
    names = pa.array(list(features), pa.string()).take(feature)
    return pa.MapArray.from_arrays(
        np.arange(len(lengths) + 1) * len(features), names, lists.take(feature * len(lengths) + sentence)
    )


def _blame(table: pa.Table, cells: pa.ChunkedArray, sentence: Ints, rows: Ints, fault: str) -> pa.Table:
    """Leave out the sentences of these rows, quoting the cell."""
    if not len(rows):
        return table
    culprit = np.full(len(table), -1)
    culprit[sentence[rows]] = rows
    cell = cells.take(pa.array(culprit, mask=culprit < 0))
    return leave_out(table, pc.is_valid(cell), pc.binary_join_element_wise(fault, cell, ": "))


def read(corpus: Mapping[str, Any]) -> pa.Table:
    cells = read_delimited(corpus["path"], [n for n in _REQUIRED if n != "speaker" or not corpus.get("speaker")])
    if not len(cells):
        return from_columns(UTTERANCES, 0)
    if len(nameless := cells.filter(pc.equal(cells["sentence_id"], ""))):
        raise InputError(f"{corpus['path']} has a row without a sentence_id: {nameless[:1].to_pylist()[0]}")
    owners = [_owner(cells, "recording", ""), _owner(cells, "speaker", corpus.get("speaker"))]
    sentence, names, owned = _sentences(cells["sentence_id"], owners)
    ids = [composed(name) for name in names.to_pylist()]
    decimal = decimal_mark(cells["end"])
    values = {
        name: (seconds if name in _REQUIRED else numbers)(ungrouped(cells[name], decimal))
        for name in cells.column_names
        if name not in (*_REQUIRED[:3], "recording")
    }
    # A column is a feature if most of its filled cells are numbers.
    features = [n for n, (own, bad) in values.items() if n not in _REQUIRED and (~np.isnan(own)).sum() > bad.sum()]
    rows, words, is_unknown = _spoken(cells["word"], sentence, values["start"][0])
    starts, ends = values["start"][0][rows], values["end"][0][rows]
    lengths = np.bincount(sentence[rows], minlength=len(ids))
    if 2 * (ends - starts > _LONGEST_TYPICAL_WORD_S).sum() >= max(1, len(rows)):
        raise InputError(f"Most words in {corpus['path']} last over 5 seconds. Its times must be in seconds.")
    (recording, recordings, scattered), (speaker, speakers, mixed) = owned
    first_starts = np.where(lengths > 0, np.append(starts, np.nan)[starts_of(lengths)], np.nan)
    files = FileIndex(corpus.get("audio"), AUDIO_SUFFIXES)
    pairs = zip(ids, recordings.to_pylist(), strict=True) if files.by_path else ()
    table = from_columns(
        UTTERANCES,
        len(ids),
        id=ids,
        speaker=speakers,
        recording=recordings,
        is_sentence=np.ones(len(ids), bool),
        words=per_sentence(words, lengths),
        starts=per_sentence(starts, lengths),
        ends=per_sentence(ends, lengths),
        end=_ends(first_starts, speaker, recording),
        audio=[files.get(composed(whole or "")) or files.get(name) for name, whole in pairs] or [None] * len(ids),
        own_features=_own_features({name: values[name][0][rows] for name in features}, lengths),
    )
    unsure = pa.array(mixed | scattered | (speaker < 0))
    table = leave_out(table, unsure, "its rows must name one speaker and one recording, so each id must be unique")
    for name in ("start", "end", *features):
        table = _blame(table, cells[name], sentence, rows[values[name][1][rows]], f"its {name} is not a number")
    return _blame(table, cells["word"], sentence, np.flatnonzero(is_unknown), "its word has no spelling")
