"""Tables as spreadsheets and scripts save them. Every cell stays text until it is asked for."""

import csv
import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prosyntax.errors import Unusable
from prosyntax.limits import MAX_TABLE_BYTES
from prosyntax.ragged import Floats, batched
from prosyntax.reading.text import text_lines

_TITLE_ROWS = 20
_MISSING = {"", ".", "na", "n/a", "#n/a", "nan", "null", "none", "undefined", "--undefined--"}
_NUMBER = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?$"
_INFINITE = {"inf", "+inf", "-inf"}
_MINUS = "\u2212"
# A cell that a spreadsheet quoted: it starts with a quote, and any quote inside it is doubled.
SPREADSHEET_QUOTING = r'^"((?:[^"]|"")*)"$'


def column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", "+".join(map(str.strip, cell.strip().strip('"').lower().split("+"))))


def read_header(path: str | Path, required: Sequence[str]) -> tuple[list[str], str, Iterator[str]]:
    """The column names, the delimiter and the remaining lines. The header is the first line that names the columns."""
    lines, first = text_lines(path, MAX_TABLE_BYTES), ""
    for line in islice(lines, _TITLE_ROWS):
        first = first or line.strip()
        for delimiter in "\t,;|":
            header = [column_name(cell) for cell in line.split(delimiter)]
            if set(required) <= set(header):
                if repeated := {name for name in header if name and header.count(name) > 1}:
                    raise Unusable(f"{path} has two columns named {min(repeated)}")
                return header, delimiter, lines
    raise Unusable(
        f"{path} needs the columns {', '.join(required)}, parted by tabs, commas or semicolons, "
        f"but starts with {first[:200]!r}"
    )


def _unquoted(cells: pa.Array) -> pa.Array:
    """Undo a spreadsheet's quoting in a file whose lone quotes are text."""
    if not pc.any(pc.starts_with(cells, '"')).as_py():
        return cells
    inner = pc.replace_substring(pc.utf8_slice_codeunits(cells, 1, -1), '""', '"')
    return pc.if_else(pc.match_substring_regex(cells, SPREADSHEET_QUOTING), inner, cells)


def _columns(path: str | Path, rows: list[list[str]], width: int) -> list[pa.Array]:
    """A short row is filled with empty cells, and a long one may have only empty cells too many."""
    lists = pa.array(rows, pa.list_(pa.string()))
    lengths, starts = pc.list_value_length(lists).to_numpy(), lists.offsets.to_numpy()[:-1]
    for row in (rows[at] for at in np.flatnonzero(lengths > width)):
        if any(map(str.strip, row[width:])):
            raise Unusable(f"{path} has a row with more cells than its header: {row[:12]}")
    return [lists.values.take(pa.array(starts + at, mask=lengths <= at)).fill_null("") for at in range(width)]


def read_delimited(path: str | Path, required: Sequence[str]) -> pa.Table:
    """The named columns of a table that has the required ones, as text, without its blank rows."""
    header, delimiter, lines = read_header(path, required)
    lone_quotes = delimiter in "\t|"
    rows = csv.reader(
        lines,
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if lone_quotes else csv.QUOTE_MINIMAL,
        strict=True,
        skipinitialspace=True,
    )
    schema, batches = pa.schema((name, pa.string()) for name in header if name), []
    try:
        for some in batched(rows):
            columns = [cells for name, cells in zip(header, _columns(path, some, len(header)), strict=True) if name]
            columns = [pc.utf8_trim_whitespace(_unquoted(cells) if lone_quotes else cells) for cells in columns]
            filled = np.any([pc.binary_length(cells).to_numpy() for cells in columns], axis=0)
            batches.append(pa.record_batch(columns, schema=schema).filter(filled))
    except csv.Error as error:
        raise Unusable(f"{path} has a quotation mark that is not closed or doubled, or a huge cell: {error}") from error
    return pa.Table.from_batches(batches, schema)


def number(cell: str) -> float:
    """A number with a decimal point or comma; NaN for the usual marks of a missing value."""
    plain = cell.strip().replace(",", ".").replace(_MINUS, "-").lower()
    if plain in _MISSING or plain in _INFINITE:
        return math.nan
    if not re.match(_NUMBER, plain):
        raise Unusable(f"{cell[:40]!r} is not a number")
    return value if math.isfinite(value := float(plain)) else math.nan


def numbers(cells: pa.ChunkedArray) -> tuple[Floats, NDArray[np.bool_]]:
    """`number` for a whole column, and which cells it refuses."""
    plain = pc.replace_substring(pc.replace_substring(cells, ",", "."), _MINUS, "-")
    is_number = pc.match_substring_regex(plain, _NUMBER)
    values = pc.cast(pc.if_else(is_number, plain, "nan"), pa.float64()).to_numpy()
    refused = ~is_number.to_numpy()
    refused[refused] = ~pc.is_in(pc.utf8_lower(plain.filter(refused)), pa.array(_MISSING | _INFINITE)).to_numpy()
    return np.where(np.isfinite(values), values, np.nan), refused
