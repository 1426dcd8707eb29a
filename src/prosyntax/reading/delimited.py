"""Tables as spreadsheets and scripts save them. Every cell stays text until it is asked for."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.errors import Unusable
from prosyntax.limits import MAX_TABLE_BYTES
from prosyntax.ragged import batched
from prosyntax.reading.text import text_lines

_TITLE_ROWS = 20
# A cell that a spreadsheet quoted: it starts with a quote, and any quote inside it is doubled.
SPREADSHEET_QUOTING = r'^"((?:[^"]|"")*)"$'


def column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", "+".join(map(str.strip, cell.strip().strip('"').lower().split("+"))))


def read_header(path: str | Path, required: Sequence[str]) -> tuple[list[str], str, Iterator[str]]:
    """The column names, the delimiter and the remaining lines. The header is the first line that names the columns."""
    lines, first, lacking = text_lines(path, MAX_TABLE_BYTES), "", list(required)
    for line in islice(lines, _TITLE_ROWS):
        first = first or line.strip()
        for delimiter in "\t,;|":
            header = [column_name(cell) for cell in line.split(delimiter)]
            lacking = min(lacking, [name for name in required if name not in header], key=len)
            if not lacking:
                if repeated := {name for name in header if name and header.count(name) > 1}:
                    raise Unusable(f"{path} has two columns named {min(repeated)}")
                return header, delimiter, lines
    raise Unusable(
        f"{path} has no column named {' or '.join(lacking)}. It needs the columns {', '.join(required)}, parted by "
        f"tabs, commas or semicolons, but starts with {first[:200]!r}"
    )


def _unquoted(cells: pa.Array) -> pa.Array:
    """Undo a spreadsheet's quoting in a file whose lone quotes are text."""
    if not pc.any(pc.starts_with(cells, '"')).as_py():
        return cells
    doubled = pc.replace_substring(cells, r"\"", '""')  # R escapes a quote where a spreadsheet doubles it.
    inner = pc.replace_substring(pc.utf8_slice_codeunits(doubled, 1, -1), '""', '"')
    return pc.if_else(pc.match_substring_regex(doubled, SPREADSHEET_QUOTING), inner, cells)


def _rows(path: str | Path, lines: Iterator[str], delimiter: str) -> Iterator[pa.ListArray]:
    """Batches of rows of cells. Between tabs or bars, a quote is text unless it encloses a whole cell."""
    if delimiter in "\t|":
        for split in (pc.split_pattern(pa.array(some, pa.string()), delimiter) for some in batched(lines)):
            yield pa.ListArray.from_arrays(split.offsets, _unquoted(pc.utf8_trim_whitespace(split.values)))
        return
    try:
        for some in batched(csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)):
            yield pa.array(some, pa.list_(pa.string()))
    except csv.Error as error:
        raise Unusable(f"{path} has a quotation mark that is not closed or doubled, or a huge cell: {error}") from error


def _has_row_names(rows: pa.ListArray, width: int) -> bool:
    """R's write.table starts each row with a name, for which the header has no cell."""
    filled = [row for row in rows[:1000].to_pylist() if any(row)]
    names = {row[0] for row in filled if len(row) == width + 1}
    return len(names) == len(filled) > 1 and any(row[-1].strip() for row in filled)


def _columns(path: str | Path, rows: pa.ListArray, width: int) -> list[pa.Array]:
    """A short row is filled with empty cells, and a long one may have only empty cells too many."""
    lengths, starts = pc.list_value_length(rows).to_numpy(), rows.offsets.to_numpy()[:-1]
    for row in rows.filter(lengths > width).to_pylist():
        if any(map(str.strip, row[width:])):
            raise Unusable(f"{path} has a row with more cells than its header: {row[:12]}")
    cells = pc.utf8_trim_whitespace(rows.values)
    return [cells.take(pa.array(starts + at, mask=lengths <= at)).fill_null("") for at in range(width)]


def read_delimited(path: str | Path, required: Sequence[str]) -> pa.Table:
    """The named columns of a table that has the required ones, as text, without its blank rows."""
    header, delimiter, lines = read_header(path, required)
    schema = pa.schema((name, pa.string()) for name in header if name)
    batches: list[pa.RecordBatch] = []
    for rows in _rows(path, lines, delimiter):
        if not batches and _has_row_names(rows, len(header)):
            header = ["", *header]
        columns = [cells for name, cells in zip(header, _columns(path, rows, len(header)), strict=True) if name]
        filled = np.any([pc.binary_length(cells).to_numpy() for cells in columns], axis=0)
        batches.append(pa.record_batch(columns, schema=schema).filter(filled))
    return pa.Table.from_batches(batches, schema)
