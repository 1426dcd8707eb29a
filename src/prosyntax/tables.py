"""The Parquet tables that stages exchange.

A row that is left out keeps travelling, with its `stage` and `reason` set, so that at every stage
input = kept + left out.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from prosyntax.errors import InputError

FORMAT_VERSION = 1
_VERSION_KEY = b"prosyntax.format"

Row = dict[str, Any]

_TEXT, _TEXTS = pa.string(), pa.list_(pa.string())
_NUMBER, _NUMBERS = pa.float64(), pa.list_(pa.float64())
_COUNTS = pa.list_(pa.int16())
_OUTCOME = [("stage", _TEXT), ("reason", _TEXT)]
_TIMES = [("starts", _NUMBERS), ("ends", _NUMBERS)]
_OWN_FEATURES = ("own_features", pa.map_(_TEXT, _NUMBERS))

UTTERANCES = pa.schema(
    [
        ("id", _TEXT),
        ("speaker", _TEXT),
        ("recording", _TEXT),
        ("words", _TEXTS),
        ("is_sentence", pa.bool_()),
        ("tree", _TEXT),
        ("audio", _TEXT),
        ("audio_sha256", _TEXT),
        ("channel", pa.int8()),
        ("start", _NUMBER),
        ("end", _NUMBER),
        ("timings", _TEXT),
        ("timings_sha256", _TEXT),
        *_TIMES,
        _OWN_FEATURES,
        *_OUTCOME,
    ]
)
"""What every reader returns. Times come from `audio`, from a `timings` file, or in the row."""

SENTENCES = pa.schema(
    [
        ("sentence_id", _TEXT),
        ("utterance", _TEXT),
        ("speaker", _TEXT),
        ("recording", _TEXT),
        ("first_word", pa.int32()),
        ("words", _TEXTS),
        ("tree", _TEXT),
        *_OUTCOME,
    ]
)

TIMINGS = pa.schema(
    [
        ("utterance", _TEXT),
        *_TIMES,
        ("vowels", _COUNTS),
        ("end", _NUMBER),
        _OWN_FEATURES,
        *_OUTCOME,
    ]
)
"""One entry per spoken word, in seconds. A word with no time of its own has NaN."""

TREES = pa.schema([("sentence_id", _TEXT), ("tree", _TEXT), *_OUTCOME])

JOINED = pa.schema(
    [
        *SENTENCES,
        *_TIMES,
        ("next_start", _NUMBER),
        ("syllables", _COUNTS),
        ("syllable_source", _TEXTS),
        ("symbols", _TEXTS),
        ("advance", _COUNTS),
        ("depth", pa.int16()),
        _OWN_FEATURES,
    ]
)

FOLDS = pa.schema([("sentence_id", _TEXT), ("group", pa.int32()), ("fold", pa.int16())])

STRUCTURE = pa.schema([("sentence_id", _TEXT), ("symbols", _TEXTS), ("advance", _COUNTS)])


def write_table(table: pa.Table, path: Path) -> None:
    """Write a table, stamped with the format version."""
    stamp = {_VERSION_KEY: str(FORMAT_VERSION).encode()}
    pq.write_table(table.replace_schema_metadata(stamp), path, compression="zstd")


def write_rows(rows: Iterable[Row], schema: pa.Schema, path: Path) -> None:
    """Write rows; a key that the schema lacks is ignored, and one that a row lacks is null."""
    write_table(pa.Table.from_pylist(list(rows), schema), path)


def read_table(path: Path, columns: Sequence[str] | None = None) -> pa.Table:
    """Read a table that this or an earlier release wrote."""
    with pq.ParquetFile(path) as file:
        version = int((file.schema_arrow.metadata or {}).get(_VERSION_KEY, FORMAT_VERSION))
        if version > FORMAT_VERSION:
            raise InputError(f"{path} is in format {version}, from a newer release of prosyntax.")
        return file.read(columns)


def read_rows(path: Path, columns: Sequence[str] | None = None) -> list[Row]:
    rows: list[Row] = read_table(path, columns).to_pylist()
    return rows


def flat(lists: pa.ChunkedArray) -> NDArray[Any]:
    """The values of a column of lists, joined."""
    return np.concatenate([chunk.flatten().to_numpy(zero_copy_only=False) for chunk in lists.chunks])


def list_lengths(lists: pa.ChunkedArray) -> NDArray[np.int64]:
    return np.concatenate([np.diff(chunk.offsets.to_numpy()) for chunk in lists.chunks], dtype=np.int64)


def per_sentence(values: NDArray[Any], lengths: NDArray[np.int64]) -> pa.Array:
    """Joined values as a column of lists."""
    return pa.ListArray.from_arrays(np.concatenate([[0], np.cumsum(lengths)]), values)
