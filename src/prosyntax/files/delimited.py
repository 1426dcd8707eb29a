"""Tables as spreadsheets and scripts save them. Every cell stays text until it is asked for."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.config.limits import MAX_TABLE_BYTES
from prosyntax.errors import Unusable
from prosyntax.files.ragged import batched
from prosyntax.files.text import text_lines

TITLE_ROWS = 20
DELIMITERS = "\t,;|"
# Inside a quoted cell, a spreadsheet doubles a quote and R escapes it.
_INSIDE_QUOTES = r'(?:\\"|""|[^"])*'
_OPENS_CELL, _CLOSES_CELL = re.compile(f'"{_INSIDE_QUOTES}'), re.compile(rf'{_INSIDE_QUOTES}"\s*')


def column_names(line: str, delimiter: str) -> list[str]:
    cells = (cell.strip().strip('"').lower() for cell in line.split(delimiter))
    return [re.sub(r"[\s-]+", "_", "+".join(map(str.strip, cell.split("+")))) for cell in cells]


def read_header(path: str | Path, required: Sequence[str]) -> tuple[list[str], str, Iterator[str]]:
    """The column names, the delimiter and the remaining lines. The header is the first line that names the columns."""
    lines, first, lacking = text_lines(path, MAX_TABLE_BYTES), "", list(required)
    for line in islice(lines, TITLE_ROWS):
        first = first or line.strip()
        for delimiter in DELIMITERS:
            header = column_names(line, delimiter)
            lacking = min(lacking, [name for name in required if name not in header], key=len)
            if not lacking:
                if repeated := {name for name in header if name and header.count(name) > 1}:
                    raise Unusable(f"the table has two columns named {min(repeated)}: {path}")
                return header, delimiter, lines
    raise Unusable(
        f"the table has no column named {' or '.join(lacking)}: {path} needs the columns {', '.join(required)}, "
        f"parted by tabs, commas or semicolons, but starts with {first[:200]!r}"
    )


def _unquoted(cells: pa.Array) -> pa.Array:
    """Undo the quoting of whole cells, in a file whose lone quotes are text."""
    if not pc.any(pc.starts_with(cells, '"')).as_py():
        return cells
    inner = pc.replace_substring_regex(pc.utf8_slice_codeunits(cells, 1, -1), r'\\"|""', '"')
    return pc.if_else(pc.match_substring_regex(cells, f'^"{_INSIDE_QUOTES}"$'), inner, cells)


def _whole_rows(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    """Join the lines of a quoted cell. A quote that is still open at the next delimiter was text."""
    held: list[str] = []
    for line in lines:
        if held:
            if _CLOSES_CELL.fullmatch(line.partition(delimiter)[0]):
                line = "".join([*held, line])
            elif delimiter not in line:
                held.append(line)
                continue
            else:
                yield from held
            held = []
        if '"' in line and _OPENS_CELL.fullmatch(line.rpartition(delimiter)[2]):
            held = [line]
        else:
            yield line
    yield from held


def split_rows(path: str | Path, lines: Iterable[str], delimiter: str) -> Iterator[pa.ListArray]:
    """Batches of rows of cells. Between tabs or bars, a quote is text unless it encloses a whole cell."""
    if delimiter in "\t|":
        for batch in batched(_whole_rows(lines, delimiter)):
            rows = pc.split_pattern(pa.array(batch, pa.string()), delimiter)
            yield pa.ListArray.from_arrays(rows.offsets, _unquoted(pc.utf8_trim_whitespace(rows.values)))
        return
    try:
        for some in batched(csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)):
            yield pa.array(some, pa.list_(pa.string()))
    except csv.Error as error:
        raise Unusable(f"a quotation mark is not closed or doubled, or a cell is huge: {path} ({error})") from error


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
            raise Unusable(f"a row has more cells than its header: {row[:12]} in {path}")
    cells = pc.utf8_trim_whitespace(rows.values)
    return [cells.take(pa.array(starts + at, mask=lengths <= at)).fill_null("") for at in range(width)]


def text_table(path: str | Path, header: list[str], delimiter: str, lines: Iterable[str]) -> pa.Table:
    """The columns that the header names, as text, without the blank rows."""
    schema = pa.schema((name, pa.string()) for name in header if name)
    batches: list[pa.RecordBatch] = []
    for rows in split_rows(path, lines, delimiter):
        if not batches and _has_row_names(rows, len(header)):
            header = ["", *header]
        columns = [cells for name, cells in zip(header, _columns(path, rows, len(header)), strict=True) if name]
        filled = np.any([pc.binary_length(cells).to_numpy() for cells in columns], axis=0)
        batches.append(pa.record_batch(columns, schema=schema).filter(filled))
    return pa.Table.from_batches(batches, schema)


def read_delimited(path: str | Path, required: Sequence[str]) -> pa.Table:
    return text_table(path, *read_header(path, required))
