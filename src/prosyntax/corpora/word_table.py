"""A table with one row per spoken word. Further columns are features if numeric, or else metadata."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.config.base import Location, Text
from prosyntax.config.limits import ROUNDING_S
from prosyntax.corpora.format import Format
from prosyntax.corpora.metadata import with_metadata
from prosyntax.corpora.table_sentences import Sentences, owners, sentences_of
from prosyntax.corpora.timed_words import NO_NAMES, blame, completed, is_feature
from prosyntax.corpora.utterances import leave_out
from prosyntax.corpora.word_rows import spoken_rows
from prosyntax.errors import InputError
from prosyntax.files.delimited import read_delimited
from prosyntax.files.numbers import Numbers, decimal_mark, numbers, seconds, ungrouped
from prosyntax.files.ragged import per_sentence
from prosyntax.files.schemas import Utterance
from prosyntax.files.tables import from_columns

_TIMES = ("start", "end")
_REQUIRED = ("sentence_id", "word", *_TIMES)
_OWN_COLUMNS = (*_REQUIRED, "speaker", "recording")


def _same_for_all(cells: pa.Table, text: str) -> pa.ChunkedArray:
    return pa.chunked_array([pa.repeat(text, len(cells))])


def _speakers(cells: pa.Table, path: str, speaker: str | None) -> pa.ChunkedArray:
    if speaker:
        return _same_for_all(cells, speaker)
    if "speaker" not in cells.column_names or {n.lower() for n in pc.unique(cells["speaker"]).to_pylist()} <= NO_NAMES:
        raise InputError(
            f"{path} names no speakers. Give them in a column named speaker, or if one person says "
            "everything, set `speaker` to a name."
        )
    return cells["speaker"]


def _sentences(cells: pa.Table, path: str, speaker: str | None) -> Sentences:
    if len(nameless := cells.filter(pc.equal(cells["sentence_id"], ""))):
        raise InputError(f"{path} has a row without a sentence_id: {nameless[:1].to_pylist()[0]}")
    recordings = cells["recording"] if "recording" in cells.column_names else _same_for_all(cells, "")
    return sentences_of(cells["sentence_id"], recordings, _speakers(cells, path, speaker))


def _numeric_columns(cells: pa.Table) -> dict[str, Numbers]:
    """The times, and the features: further columns where most of the filled cells are numbers."""
    decimal = decimal_mark(cells["end"])
    columns = {name: seconds(ungrouped(cells[name], decimal)) for name in _TIMES}
    for name in cells.column_names:
        if name not in _OWN_COLUMNS:
            column = numbers(ungrouped(cells[name], decimal))
            if is_feature(column):
                columns[name] = column
    return columns


def _metadata(cells: pa.Table, sentences: Sentences, features: Collection[str]) -> dict[str, pa.Array]:
    """The columns of text that have one value in most sentences of several rows. The other sentences get none."""
    columns, is_long = {}, np.bincount(sentences.of_row) > 1
    for name in (name for name in cells.column_names if name not in (*_OWN_COLUMNS, *features)):
        found = owners(cells[name], sentences.of_row)
        if 2 * found.is_mixed.sum() <= (is_long & (found.codes >= 0)).sum():
            columns[name] = pc.if_else(found.is_mixed, None, found.names)
    return columns


class WordTable(Format):
    name = "word_table"
    path_keys = ("path", "audio")

    path: Location
    audio: Location | None = None
    speaker: Text | None = None

    def read(self) -> pa.Table:
        cells = read_delimited(self.path, _REQUIRED)
        if not len(cells):
            return from_columns(Utterance, 0)
        sentences, columns = _sentences(cells, self.path, self.speaker), _numeric_columns(cells)
        words = spoken_rows(cells["word"], sentences.of_row, columns["start"].values)
        lengths = np.bincount(sentences.of_row[words.rows], minlength=len(sentences.ids))
        starts, ends = (columns[name].values[words.rows] for name in _TIMES)
        features = {name: column.values[words.rows] for name, column in columns.items() if name not in _TIMES}
        table = from_columns(
            Utterance,
            len(lengths),
            id=sentences.ids,
            speaker=sentences.speakers.names,
            recording=sentences.recordings.names,
            words=per_sentence(words.texts, lengths),
            starts=per_sentence(starts, lengths),
            ends=per_sentence(ends, lengths),
        )
        table = with_metadata(completed(table, features, self.audio, self.path), _metadata(cells, sentences, features))
        is_mixed = pa.array(sentences.speakers.is_mixed | sentences.recordings.is_mixed)
        table = leave_out(
            table, is_mixed, "its rows must name one speaker and one recording, so each id must be unique"
        )
        for name, column in columns.items():
            refused = words.rows[column.is_refused[words.rows]]
            table = blame(table, sentences.of_row, cells[name], refused, f"its {name} is not a number")
        # Tables write -1 for a time that is missing.
        table = blame(
            table, sentences.of_row, cells["start"], words.rows[starts < -ROUNDING_S], "its start is negative"
        )
        for reason, rows in words.faulty_rows.items():
            table = blame(table, sentences.of_row, cells["word"], rows, reason)
        return table
