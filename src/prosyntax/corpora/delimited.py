"""Tables as spreadsheets and scripts save them. Every cell stays text until it is asked for."""

import csv
import io
import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from prosyntax.corpora.files import read_text
from prosyntax.errors import Unusable
from prosyntax.limits import MAX_TABLE_BYTES

_TITLE_ROWS = 20
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "--undefined--"}
# A cell that a spreadsheet quoted: it starts with a quote, and any quote inside it is doubled.
_SPREADSHEET_QUOTING = re.compile(r'"(?:[^"]|"")*"')


def column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.strip().strip('"').strip().lower())


def unquote(cell: str) -> str:
    """Undo a spreadsheet's quoting in a file whose lone quotes are text."""
    return cell[1:-1].replace('""', '"') if _SPREADSHEET_QUOTING.fullmatch(cell) else cell


def read_delimited(path: str | Path, required: Sequence[str]) -> tuple[list[str], Iterator[list[str]]]:
    """The column names and the rows of a table that has the required columns.

    The header is the first line that names them, which also settles the delimiter.
    """
    lines = io.StringIO(read_text(path, MAX_TABLE_BYTES))
    first = ""
    for line in islice(lines, _TITLE_ROWS):
        first = first or line.strip()
        for delimiter in "\t,;|":
            header = [column_name(cell) for cell in line.split(delimiter)]
            if set(required) <= set(header):
                if repeated := {name for name in header if name and header.count(name) > 1}:
                    raise Unusable(f"{path} has two columns named {min(repeated)}")
                return header, _rows(path, lines, delimiter, len(header))
    raise Unusable(f"{path} needs the columns {', '.join(required)}, but starts with {first[:200]!r}")


def _rows(path: str | Path, lines: io.StringIO, delimiter: str, width: int) -> Iterator[list[str]]:
    rows: Iterator[list[str]]
    if delimiter in "\t|":
        rows = (_split_unquoted(line, delimiter) for line in lines)
    else:
        rows = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            if not any(cells):
                continue
            if any(cells[width:]):
                raise Unusable(f"{path} has a row with more cells than its header: {row[:12]}")
            yield cells if len(cells) == width else (cells + [""] * width)[:width]
    except csv.Error as error:
        raise Unusable(f"{path} has a quotation mark that is not closed or doubled: {error}") from error


def _split_unquoted(line: str, delimiter: str) -> list[str]:
    cells = line.rstrip("\n").split(delimiter)
    return [unquote(cell) for cell in cells] if '"' in line else cells


def number(cell: str) -> float:
    """A number with a decimal point or comma; NaN for the usual marks of a missing value."""
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        if cell.lower() in _MISSING:
            return math.nan
        raise Unusable(f"{cell[:40]!r} is not a number") from None
    return value if math.isfinite(value) else math.nan


def read_keyed_lines(path: str | Path) -> dict[str, str]:
    """Lines of an id and a text, parted by a tab, a bar or a space. Of several texts, the last."""
    entries: dict[str, str] = {}
    lines = [line.strip() for line in read_text(path, MAX_TABLE_BYTES).split("\n") if line.strip()]
    delimiter = next((d for d in "\t|" if 2 * sum(d in line for line in lines) > len(lines)), None)
    if delimiter is None and str(path).lower().removesuffix(".gz").endswith(".csv"):
        raise Unusable(f"{path} must have a tab or a bar between each id and its text")
    for line in lines:
        cells = _split_unquoted(line, delimiter) if delimiter else line.split(maxsplit=1)
        key, text = cells[0].strip(), cells[-1].strip()
        if len(cells) > 1 and entries.setdefault(key, text) != text:
            raise Unusable(f"{path} has two different lines for the id {key!r}")
    return entries
