"""What a corpus says of its sentences, and a user's own table of it."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.corpora.timed_words import as_maps
from prosyntax.corpora.utterances import amended
from prosyntax.errors import InputError, Unusable
from prosyntax.files.delimited import read_delimited
from prosyntax.files.folders import composed

_KEYS = {"sentence_id": "id", "recording": "recording", "speaker": "speaker"}
"""A table's key columns, and the utterances' columns that they name."""
_NO_VALUE = ("", "NA", "N/A", "#N/A")


def with_metadata(utterances: pa.Table, columns: Mapping[str, Any]) -> pa.Table:
    """Each column has a text or null for each utterance. It wins over what the utterance has under that key."""
    if not columns:
        return utterances
    own = utterances["metadata"].combine_chunks()
    merged = {key: pc.map_lookup(own, key, "first") for key in pc.unique(own.keys).to_pylist()}
    for key, cells in columns.items():
        filled = pc.if_else(pc.is_in(cells, pa.array(_NO_VALUE)), None, cells)
        merged[key] = pc.coalesce(filled, merged[key]) if key in merged else filled
    return amended(utterances, metadata=as_maps(merged, len(utterances), pa.string()))


def _keyed_table(path: str) -> pa.Table:
    for key in _KEYS:
        try:
            return read_delimited(path, [key])
        except Unusable as error:
            if "no column named" not in str(error):
                raise
    raise InputError(f"The `metadata` table {path} needs a column named speaker, recording or sentence_id.")


def _keys(table: pa.Table, names: list[str]) -> list[tuple[str, ...]]:
    return list(zip(*(map(composed, table[name].fill_null("").to_pylist()) for name in names), strict=True))


def _loosely(key: tuple[str, ...]) -> tuple[str, ...]:
    """A spreadsheet turns 007 into 7, and a typist ann into Ann."""
    return tuple(part.casefold().lstrip("0") for part in key)


def with_metadata_table(utterances: pa.Table, path: str) -> pa.Table:
    """Rows go by sentence_id, or else by whichever of recording and speaker the table has. Some may be lacking."""
    cells = _keyed_table(path)
    names = ["sentence_id"] if "sentence_id" in cells.column_names else [n for n in _KEYS if n in cells.column_names]
    values = cells.drop_columns([name for name in _KEYS if name in cells.column_names])
    if not values.num_columns:
        raise InputError(f"The `metadata` table {path} has no column besides {' and '.join(names)}.")
    row_of: dict[tuple[str, ...], int] = {}
    for row, key in enumerate(_keys(cells, names)):
        if (first := row_of.setdefault(key, row)) != row and not values.slice(first, 1).equals(values.slice(row, 1)):
            raise InputError(f"The `metadata` table {path} has two different rows for {' '.join(key)!r}.")
    wanted = _keys(utterances, [_KEYS[name] for name in names])
    unused = {_loosely(key): key for key in row_of.keys() - set(wanted)}
    for key in wanted:
        if key not in row_of and all(key) and (near := unused.get(_loosely(key))):
            raise InputError(f"The `metadata` table {path} has {' '.join(near)!r} for the corpus's {' '.join(key)!r}.")
    rows = pa.array(map(row_of.get, wanted), pa.int64())
    if len(rows) and rows.null_count == len(rows):
        raise InputError(
            f"No row of the `metadata` table {path} has a {' and '.join(names)} of the corpus, "
            f"such as {' '.join(max(wanted))!r}."
        )
    return with_metadata(utterances, {name: values[name].take(rows) for name in values.column_names})
