"""Reading and writing the Parquet tables that stages exchange."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from prosyntax.errors import InputError
from prosyntax.files.layout import FORMAT_VERSION
from prosyntax.files.ragged import Ints, batched, per_sentence
from prosyntax.files.schemas import schema_of

_VERSION_KEY = b"prosyntax.format"
_Row = TypeVar("_Row")


def write_table(table: pa.Table, path: Path) -> None:
    """Write a table, stamped with the format version."""
    stamp = {_VERSION_KEY: str(FORMAT_VERSION).encode()}
    pq.write_table(table.replace_schema_metadata(stamp), path, compression="zstd")


def from_rows(rows: Iterable[_Row], kind: type[_Row]) -> pa.Table:
    schema = schema_of(kind)
    return pa.Table.from_batches((pa.RecordBatch.from_pylist(some, schema) for some in batched(rows)), schema)


def from_columns(kind: type, size: int, **columns: Any) -> pa.Table:
    """Columns that are not given are null."""
    schema = schema_of(kind)
    return pa.table({field.name: columns.get(field.name, pa.nulls(size, field.type)) for field in schema}, schema)


def write_rows(rows: Iterable[_Row], kind: type[_Row], path: Path) -> None:
    write_table(from_rows(rows, kind), path)


def read_table(path: Path, columns: Sequence[str] | None = None) -> pa.Table:
    """Read a table that this or an earlier release wrote."""
    with pq.ParquetFile(path) as file:
        version = int((file.schema_arrow.metadata or {}).get(_VERSION_KEY, FORMAT_VERSION))
        if version > FORMAT_VERSION:
            raise InputError(f"{path} is in format {version}, from a newer release of prosyntax.")
        return file.read(columns)


def read_rows(kind: type[_Row], *paths: Path, columns: Sequence[str] | None = None) -> list[_Row]:
    return [row for path in paths for row in read_table(path, columns).to_pylist()]


def array_rows(kind: type[_Row], *paths: Path, columns: Sequence[str] | None = None) -> list[_Row]:
    """Rows whose lists are NumPy arrays, which take a tenth of the memory of Python's lists."""
    rows = []
    for table in (read_table(path, columns) for path in paths):
        values = [
            [None if cell is None else cell.to_numpy(zero_copy_only=False) for cell in (row.values for row in column)]
            if pa.types.is_list(column.type)
            else column.to_pylist()
            for column in table.columns
        ]
        rows += [kind(**dict(zip(table.column_names, row, strict=True))) for row in zip(*values, strict=True)]
    return rows


def word_columns(ids: Any, lengths: Ints, columns: Mapping[str, NDArray[Any]]) -> pa.Table:
    """A row per sentence, from columns that have a value for each word."""
    lists = {name: per_sentence(values, lengths) for name, values in columns.items()}
    return pa.table({"sentence_id": pa.array(ids, pa.string())} | lists)


def with_columns_of(kept: pa.Table, paths: Sequence[Path]) -> pa.Table:
    """The sentences with the further columns of some files, which between them hold each sentence."""
    whole = pa.concat_tables(map(read_table, paths))
    rows = pc.index_in(kept["sentence_id"], whole["sentence_id"].combine_chunks())
    if rows.null_count:
        raise InputError(f"{paths[0]} and its like lack some of the corpus's sentences; delete them and run again.")
    for name in (name for name in whole.column_names if name not in kept.column_names):
        kept = kept.append_column(name, whole[name].take(rows))
    return kept
