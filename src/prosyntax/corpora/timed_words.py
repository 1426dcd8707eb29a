"""Utterances from a corpus that lists its sentences' words with their times."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.corpora.utterances import amended, leave_out
from prosyntax.errors import InputError, Unusable
from prosyntax.files.folders import AUDIO_SUFFIXES, FileIndex, composed
from prosyntax.files.numbers import MISSING, Numbers, require_seconds
from prosyntax.files.ragged import Floats, Ints, encoded, flat, list_lengths, per_sentence, starts_of

NO_NAMES = {*MISSING, "unknown"}
"""What stands in a speaker's place, and names nobody."""


def as_maps(columns: Mapping[str, Any], size: int, kind: pa.DataType) -> pa.Array:
    """For each row, a map from the columns' names to those of its cells that are not null."""
    cells = pa.concat_arrays([pa.array([], kind), *(pa.chunked_array(c).combine_chunks() for c in columns.values())])
    row, column = np.nonzero(pc.is_valid(cells).to_numpy(zero_copy_only=False).reshape(len(columns), size).T)
    offsets = np.searchsorted(row, np.arange(size + 1))
    return pa.MapArray.from_arrays(
        offsets, pa.array(columns, pa.string()).take(column), cells.take(column * size + row)
    )


def is_feature(column: Numbers) -> bool:
    """Whether most of its filled cells are numbers."""
    return np.isfinite(column.values).sum() > column.is_refused.sum()


def blame(table: pa.Table, sentence_of_row: Ints, column: pa.ChunkedArray, rows: Ints, reason: str) -> pa.Table:
    """Leave out the sentences of these rows, quoting the cell."""
    if not len(rows):
        return table
    culprit = np.full(len(table), -1)
    culprit[sentence_of_row[rows]] = rows
    cell = column.take(pa.array(culprit, mask=culprit < 0))
    return leave_out(table, pc.is_valid(cell), pc.binary_join_element_wise(reason, cell, ": "))


def _next_starts(table: pa.Table, starts: Floats, lengths: Ints) -> pa.Array:
    """For each sentence, where its speaker's next one in the recording starts."""
    first_starts = np.where(lengths > 0, np.append(starts, np.nan)[starts_of(lengths)], np.nan)
    speaker, recording = (encoded(table[name])[0] for name in ("speaker", "recording"))
    timed = np.flatnonzero(pc.is_valid(table["recording"]).to_numpy() & ~np.isnan(first_starts))
    timed = timed[np.lexsort((first_starts[timed], speaker[timed], recording[timed]))]
    earlier, later = timed[:-1], timed[1:]
    follows = (speaker[earlier] == speaker[later]) & (recording[earlier] == recording[later])
    next_starts = np.full(len(lengths), np.nan)
    next_starts[earlier[follows]] = first_starts[later[follows]]
    return pa.array(next_starts, from_pandas=True)


def _audio_files(table: pa.Table, folder: str | None) -> list[str | None]:
    """A file is named after the sentence's recording, or after the sentence."""
    if not folder:
        return [None] * len(table)
    files = FileIndex(folder, AUDIO_SUFFIXES)
    return [
        files.get(composed(recording or "")) or files.get(sentence)
        for sentence, recording in zip(table["id"].to_pylist(), table["recording"].to_pylist(), strict=True)
    ]


def completed(table: pa.Table, features: Mapping[str, Floats], audio: str | None, source: str) -> pa.Table:
    """Sentences that have their words and times, now with their features, their audio and the start of the next."""
    starts, lengths = flat(table["starts"]), list_lengths(table["starts"])
    try:
        require_seconds(flat(table["ends"]) - starts)
    except Unusable as error:
        raise InputError(f"In {source}, {error}.") from error
    lists = {name: per_sentence(values, lengths) for name, values in features.items()}
    return amended(
        table,
        is_sentence=np.ones(len(table), bool),
        end=_next_starts(table, starts, lengths),
        audio=_audio_files(table, audio),
        own_features=as_maps(lists, len(table), pa.list_(pa.float64())),
    )
