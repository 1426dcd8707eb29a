"""Gzipped CSV that R's `read.csv` takes without options, and in which text stays text, in a spreadsheet too.

Quotes do not keep either of them from converting a cell: "007" and "7" would be one speaker, the word "NA" would be
missing, and "=1+1" would be run. So such text gets a ' before it, as does any that starts with one. Taking one
' from the start of every cell that has one gives the text back.
"""

import gzip
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

import pyarrow as pa
import pyarrow.compute as pc

Column: TypeAlias = pa.Array | pa.ChunkedArray

_MISSING = "NA"
_CONVERTED = r"^['=+\-@#\s]|^[.,($£€]*\d|^(NA|(?i:true|false))\s*$"
"""A formula, a number or date, an error code, a missing value or a truth value."""
_CONVERTED_IF_ALL = r"^(T|F|(?i:inf|infinity|nan)|)\s*$"
"""R leaves these alone if their column has any other text."""
_RESERVED_IN_R = frozenset(
    {"if", "else", "repeat", "while", "function", "for", "in", "next", "break", "TRUE", "FALSE", "NULL", "Inf", "NaN"}
    | {"NA", "NA_integer_", "NA_real_", "NA_character_", "NA_complex_"}
)
_CELLS_AT_ONCE = 1_000_000
_COMPRESSION = 1


def syntactic(names: Iterable[str]) -> list[str]:
    """Distinct names that R's formulas take without backticks. Of two that would be the same, the later gets _2."""
    chosen: dict[str, None] = {}
    for name in names:
        marks = unicodedata.normalize("NFC", name)
        plain = "".join(mark if mark.isalpha() or mark in "0123456789." else "_" for mark in marks)
        candidate = plain = plain if plain[:1].isalpha() and plain not in _RESERVED_IN_R else f"X{plain}"
        number = 1
        while candidate in chosen:
            candidate = f"{plain}_{(number := number + 1)}"
        chosen[candidate] = None
    return list(chosen)


def _cells(values: pa.Array, guard_all: bool) -> pa.Array:
    if pa.types.is_string(values.type):
        opening = pc.if_else(pc.or_(pc.match_substring_regex(values, _CONVERTED), guard_all), "\"'", '"')
        cells = pc.binary_join_element_wise(opening, pc.replace_substring(values, '"', '""'), '"', "")
    elif pa.types.is_boolean(values.type):
        cells = pc.if_else(values, "TRUE", "FALSE")
    elif pa.types.is_floating(values.type):
        cells = pc.if_else(pc.is_nan(values), None, values).cast(pa.string())
    else:
        cells = values.cast(pa.string())
    return cells.fill_null(_MISSING)


def _in_batches(column: Column, rows: int) -> Iterator[pa.Array]:
    """A column's cells. The values of a dictionary, which rows share, are made into cells only once."""
    is_shared = isinstance(column, pa.DictionaryArray)
    values = column.dictionary if is_shared else column
    guard_all = pa.types.is_string(values.type) and bool(
        pc.all(pc.match_substring_regex(values, _CONVERTED_IF_ALL)).as_py()
    )
    shared = _cells(values, guard_all) if is_shared else None
    for first in range(0, len(column), rows):
        batch = column.slice(first, rows)
        yield _cells(batch, guard_all) if shared is None else shared.take(batch.indices)


def write_flat_csv(columns: Sequence[tuple[str, Column]], path: Path) -> None:
    """Named columns of text, numbers or truth values, in UTF-8. The same columns give the same bytes."""
    rows = max(1, _CELLS_AT_ONCE // len(columns))
    with open(path, "wb") as raw, gzip.GzipFile("", "wb", _COMPRESSION, raw, mtime=0) as file:
        file.write(f"{','.join(syntactic(name for name, _ in columns))}\n".encode())
        for batch in zip(*(_in_batches(column, rows) for _, column in columns), strict=True):
            lines = pc.binary_join_element_wise(*batch, ",").to_pylist()
            file.write("\n".join([*lines, ""]).encode())
