"""A table with one row per spoken word. Further numeric columns are features."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.config.base import Location, Text
from prosyntax.config.limits import ROUNDING_S
from prosyntax.corpora.format import Format
from prosyntax.corpora.table_sentences import Sentences, sentences_of
from prosyntax.corpora.utterances import leave_out
from prosyntax.corpora.word_rows import spoken_rows
from prosyntax.errors import InputError, Unusable
from prosyntax.files.delimited import read_delimited
from prosyntax.files.folders import AUDIO_SUFFIXES, FileIndex, composed
from prosyntax.files.numbers import MISSING, Numbers, decimal_mark, numbers, require_seconds, seconds, ungrouped
from prosyntax.files.ragged import Floats, Ints, per_sentence, starts_of
from prosyntax.files.schemas import Utterance
from prosyntax.files.tables import from_columns

_TIMES = ("start", "end")
_REQUIRED = ("sentence_id", "word", *_TIMES)
_NO_NAMES = {*MISSING, "unknown"}


def _same_for_all(cells: pa.Table, text: str) -> pa.ChunkedArray:
    return pa.chunked_array([pa.repeat(text, len(cells))])


def _speakers(cells: pa.Table, path: str, speaker: str | None) -> pa.ChunkedArray:
    if speaker:
        return _same_for_all(cells, speaker)
    if "speaker" not in cells.column_names or {n.lower() for n in pc.unique(cells["speaker"]).to_pylist()} <= _NO_NAMES:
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
        if name not in (*_REQUIRED, "speaker", "recording"):
            column = numbers(ungrouped(cells[name], decimal))
            if np.isfinite(column.values).sum() > column.is_refused.sum():
                columns[name] = column
    return columns


def _next_starts(starts: Floats, lengths: Ints, sentences: Sentences) -> pa.Array:
    """For each sentence, where its speaker's next one in the recording starts."""
    first_starts = np.where(lengths > 0, np.append(starts, np.nan)[starts_of(lengths)], np.nan)
    speaker, recording = sentences.speakers.codes, sentences.recordings.codes
    timed = np.flatnonzero((recording >= 0) & ~np.isnan(first_starts))
    timed = timed[np.lexsort((first_starts[timed], speaker[timed], recording[timed]))]
    earlier, later = timed[:-1], timed[1:]
    follows = (speaker[earlier] == speaker[later]) & (recording[earlier] == recording[later])
    next_starts = np.full(len(lengths), np.nan)
    next_starts[earlier[follows]] = first_starts[later[follows]]
    return pa.array(next_starts, from_pandas=True)


def _audio_files(folder: str | None, sentences: Sentences) -> list[str | None]:
    """A file is named after the sentence's recording, or after the sentence."""
    if not folder:
        return [None] * len(sentences.ids)
    files, recordings = FileIndex(folder, AUDIO_SUFFIXES), sentences.recordings.names.to_pylist()
    return [
        files.get(composed(recording or "")) or files.get(sentence)
        for sentence, recording in zip(sentences.ids, recordings, strict=True)
    ]


def _own_features(features: Mapping[str, Floats], lengths: Ints) -> pa.Array:
    """For each sentence, a map from a feature's name to its words' values."""
    lists = [per_sentence(values, lengths) for values in features.values()]
    by_feature = pa.chunked_array(lists, pa.list_(pa.float64())).combine_chunks()
    sentence, feature = np.indices((len(lengths), len(features))).reshape(2, len(by_feature))
    names = pa.array(list(features), pa.string()).take(feature)
    offsets = np.arange(len(lengths) + 1) * len(features)
    return pa.MapArray.from_arrays(offsets, names, by_feature.take(feature * len(lengths) + sentence))


def _blame(table: pa.Table, sentences: Sentences, column: pa.ChunkedArray, rows: Ints, reason: str) -> pa.Table:
    """Leave out the sentences of these rows, quoting the cell."""
    if not len(rows):
        return table
    culprit = np.full(len(table), -1)
    culprit[sentences.of_row[rows]] = rows
    cell = column.take(pa.array(culprit, mask=culprit < 0))
    return leave_out(table, pc.is_valid(cell), pc.binary_join_element_wise(reason, cell, ": "))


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
        try:
            require_seconds(ends - starts)
        except Unusable as error:
            raise InputError(f"In {self.path}, {error}.") from error
        table = from_columns(
            Utterance,
            len(lengths),
            id=sentences.ids,
            speaker=sentences.speakers.names,
            recording=sentences.recordings.names,
            is_sentence=np.ones(len(lengths), bool),
            words=per_sentence(words.texts, lengths),
            starts=per_sentence(starts, lengths),
            ends=per_sentence(ends, lengths),
            end=_next_starts(starts, lengths, sentences),
            audio=_audio_files(self.audio, sentences),
            own_features=_own_features(features, lengths),
        )
        is_mixed = pa.array(sentences.speakers.is_mixed | sentences.recordings.is_mixed)
        table = leave_out(
            table, is_mixed, "its rows must name one speaker and one recording, so each id must be unique"
        )
        for name, column in columns.items():
            refused = words.rows[column.is_refused[words.rows]]
            table = _blame(table, sentences, cells[name], refused, f"its {name} is not a number")
        # Tables write -1 for a time that is missing.
        table = _blame(table, sentences, cells["start"], words.rows[starts < -ROUNDING_S], "its start is negative")
        for reason, rows in words.faulty_rows.items():
            table = _blame(table, sentences, cells["word"], rows, reason)
        return table
