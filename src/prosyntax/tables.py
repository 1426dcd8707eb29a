"""The Parquet tables that stages exchange.

A row that is left out keeps travelling, with its `stage` and `reason` set, so that at every stage
input = kept + left out.
"""

import gc
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from prosyntax.errors import InputError

FORMAT_VERSION = 1
_VERSION_KEY = b"prosyntax.format"

Row = dict[str, Any]
Floats = NDArray[np.floating]
Ints = NDArray[np.int64]

FRAME_S = 0.01
SILENCE_DB = -80
"""A frame of TRACKS with less energy is silent, however quiet its recording is."""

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
        ("phones", _TEXTS),
        ("phone_starts", _NUMBERS),
        ("phone_ends", _NUMBERS),
        _OWN_FEATURES,
        *_OUTCOME,
    ]
)
"""One entry per spoken word, and per phone if there are any, in seconds. A word with no time of its own has NaN."""

TRACKS = pa.schema(
    [
        ("utterance", _TEXT),
        ("speaker", _TEXT),
        ("start", _NUMBER),
        *((name, pa.list_(pa.float32())) for name in ("f0", "energy", "low_energy", "mid_energy")),
        ("clipped", pa.list_(pa.bool_())),
        *_OUTCOME,
    ]
)
"""Frames every FRAME_S from `start` in the recording. F0 is in hertz, NaN where unvoiced; energy in decibels."""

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

DETECTED = ("accent", "intermediate", "intonational")
EVENTS = (*DETECTED, "accent_type", "phrase_accent", "boundary_tone")
LABELS = pa.schema([("utterance", _TEXT), *((event, _TEXTS) for event in EVENTS)])
"""For each spoken word, yes or no for a DETECTED event and a tone for the others; null where not labelled."""

OUTCOMES = pa.schema([("group", pa.int32()), *((name, _TEXT) for name in ("event", "predictor", "truth", "predicted"))])
"""One row per labelled word and predictor. `group` numbers the speaker."""

ANSWERS = pa.schema([(name, pa.int32()) for name in ("group", "fold", "truth", "predicted")])
"""A probe's class for each word or utterance, or its count of syllables."""

RECONSTRUCTION = pa.schema(
    [("group", pa.int32()), ("stream", _TEXT), ("predictor", _TEXT)]
    + [(name, _NUMBER) for name in ("frames", "nats", "correct")]
)
"""Sums over the masked frames of each held-out utterance."""

FOLDS = pa.schema([("sentence_id", _TEXT), ("group", pa.int32()), ("fold", pa.int16())])

STRUCTURE = pa.schema([("sentence_id", _TEXT), ("symbols", _TEXTS), ("advance", _COUNTS)])


def voice_of(row: Row, shard_by: str) -> tuple[str, str]:
    """Whose statistics a row shares: its speaker's, or where shards are conversations, its speaker's in that one."""
    return row["speaker"], row[shard_by]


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


def array_rows(path: Path, columns: Sequence[str] | None = None) -> list[Row]:
    """Rows whose lists are NumPy arrays, which take a tenth of the memory of Python's lists."""
    table = read_table(path, columns)
    values = [
        [None if cell is None else cell.to_numpy(zero_copy_only=False) for cell in (row.values for row in column)]
        if pa.types.is_list(column.type)
        else column.to_pylist()
        for column in table.columns
    ]
    return [dict(zip(table.column_names, row, strict=True)) for row in zip(*values, strict=True)]


def encoded(texts: pa.ChunkedArray) -> tuple[Ints, pa.Array]:
    """A code for each text, and the distinct texts in order of first appearance."""
    distinct = pc.unique(texts)
    return pc.index_in(texts, distinct).to_numpy(), distinct


def collect_rarely() -> None:
    """With Python's default, a third of the time of handling millions of rows goes to collecting garbage."""
    gc.set_threshold(200_000)


def flat(lists: pa.ChunkedArray) -> NDArray[Any]:
    """The values of a column of lists, joined."""
    return np.concatenate([chunk.flatten().to_numpy(zero_copy_only=False) for chunk in lists.chunks])


def list_lengths(lists: pa.ChunkedArray) -> NDArray[np.int64]:
    return np.concatenate([np.diff(chunk.offsets.to_numpy()) for chunk in lists.chunks], dtype=np.int64)


def starts_of(lengths: Ints) -> Ints:
    """Where each of several joined sequences starts."""
    return np.cumsum(lengths) - lengths


def per_sentence(values: NDArray[Any], lengths: NDArray[np.int64]) -> pa.Array:
    """Joined values as a column of lists."""
    return pa.ListArray.from_arrays(np.concatenate([[0], np.cumsum(lengths)]), values)


def word_columns(ids: Any, lengths: Ints, columns: Mapping[str, NDArray[Any]]) -> pa.Table:
    """A row per sentence, from columns that have a value for each word."""
    lists = {name: per_sentence(values, lengths) for name, values in columns.items()}
    return pa.table({"sentence_id": pa.array(ids, _TEXT)} | lists)


def with_columns_of(kept: pa.Table, paths: Sequence[Path]) -> pa.Table:
    """The sentences with the further columns of some files, which between them hold each sentence."""
    whole = pa.concat_tables(map(read_table, paths))
    rows = pc.index_in(kept["sentence_id"], whole["sentence_id"].combine_chunks())
    if rows.null_count:
        raise InputError(f"{paths[0]} and its like lack some of the corpus's sentences; delete them and run again.")
    for name in (name for name in whole.column_names if name not in kept.column_names):
        kept = kept.append_column(name, whole[name].take(rows))
    return kept
