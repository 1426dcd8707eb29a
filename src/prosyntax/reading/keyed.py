"""Files with a line for each id: transcripts, and trees."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from prosyntax.errors import Unusable
from prosyntax.limits import MAX_TABLE_BYTES
from prosyntax.reading.delimited import SPREADSHEET_QUOTING
from prosyntax.reading.folders import AUDIO_SUFFIXES, composed
from prosyntax.reading.text import text_lines

_SAMPLED_LINES = 1000
_QUOTED = re.compile(SPREADSHEET_QUOTING)
_FILE_SUFFIXES = (*AUDIO_SUFFIXES, ".textgrid", ".lab", ".txt")


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if cell.startswith('"') and (quoted := _QUOTED.match(cell)) else cell


def _whole_trees(path: str | Path, lines: Iterator[str]) -> Iterator[str]:
    """A line that starts with a bracket continues the tree before it."""
    parts: list[str] = []
    for line in lines:
        if parts and line[0] not in "()":
            yield " ".join(parts)
            parts.clear()
        if not parts and line[0] in "()":
            raise Unusable(f"{path} starts with a tree, but each tree needs its sentence's id and a tab before it")
        parts.append(" ".join(line.split()) if parts else line)
    yield " ".join(parts)


def _rows(path: str | Path, lines: Iterator[str]) -> Iterator[list[str]]:
    sample = list(islice(lines, _SAMPLED_LINES))
    is_csv = str(path).lower().removesuffix(".gz").endswith(".csv")

    def parts_most(delimiter: str) -> bool:
        """A comma or semicolon must come before any space, or it could be the text's own."""
        heads = sample if delimiter in "\t|" else [line.split(maxsplit=1)[0] for line in sample if line]
        return 2 * sum(delimiter in head for head in heads) > len(sample)

    delimiter = next(filter(parts_most, "\t|;," if is_csv else "\t|"), None)
    if delimiter in (";", ","):
        rows = csv.reader(chain(sample, lines), delimiter=delimiter or ",", strict=True, skipinitialspace=True)
        # R and pandas write row numbers first, under an empty name.
        is_numbered = sample[0].removeprefix('""')[:1] == delimiter and bool(sample[0].strip(f'"{delimiter}'))
        for row in (row[is_numbered:] for row in rows):
            if any(row[2:]):
                raise Unusable(
                    f"{path} must have two columns, id and text, with quotes around a text that has a {delimiter!r}"
                )
            yield row[:2]
    elif delimiter is None and is_csv and sample:
        raise Unusable(f"{path} must have a tab, a bar, a comma or a semicolon between each id and its text")
    else:
        for line in chain(sample, lines):
            cells = line.split(delimiter, -1 if delimiter else 1)
            yield [*map(_unquoted, cells)] if '"' in line else cells


def read_keyed_lines(path: str | Path, trees: bool = False) -> dict[str, str]:
    """Texts by id. Of several texts on a line, the last counts. An id may be a file's name, with its suffix."""
    lines = filter(None, map(str.strip, text_lines(path, MAX_TABLE_BYTES)))
    entries: dict[str, str] = {}
    try:
        for cells in _rows(path, _whole_trees(path, lines) if trees else lines):
            if len(cells) < 2 or not (key := composed(cells[0].strip())):
                continue
            text = cells[-1].strip()
            if entries.setdefault(key, text) != text:
                raise Unusable(f"{path} has two different lines for the id {key!r}")
    except csv.Error as error:
        raise Unusable(f"{path} has a quotation mark that is not closed or doubled: {error}") from error
    return {
        key.rpartition(".")[0]: text for key, text in entries.items() if key.lower().endswith(_FILE_SUFFIXES)
    } | entries
