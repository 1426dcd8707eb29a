"""Reading the result tables back, and wording their cells."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from prosyntax.analysis.information import NO_FINDING
from prosyntax.analysis.models import RECOVERED
from prosyntax.config.conditions import LENGTH
from prosyntax.files.spreadsheets import cell_text, read_csv

Cells = dict[str, str]
Tables = Mapping[str, Sequence[Cells]]
_Row = TypeVar("_Row", bound=Cells)

_SYMBOLS = {"length": "N", "lexical": "L", "text": "W", "punctuated_text": "Wp"}
LEGEND = "S: structure. N: number of words. L: lexical control. W: the words. Wp: the words with case and punctuation."
ABOUT_DECODERS = (
    "What a decoder recovered from this much data can lie below or above the information, and its interval is none on "
    "the information. I(S;P) counts sentence length as prosody; I(S;P|N) does not."
)


def read_tables(files: Iterable[Path]) -> dict[str, list[Cells]]:
    return {file.stem: read_csv(file) for file in files}


def grouped(rows: Iterable[_Row], *keys: str) -> dict[tuple[str, ...], list[_Row]]:
    """Rows by the values of some columns, in order of first appearance."""
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[key] for key in keys)].append(row)
    return dict(groups)


def as_written(cell: str) -> str:
    """A user's text without the ' that keeps a spreadsheet from running it."""
    return cell[1:] if cell_text(cell[1:]) == cell else cell


def corpus_title(row: Cells) -> str:
    """The corpus's name, marked if its data are synthetic and the name does not say so."""
    name = row["corpus"]
    return f"{name} (synthetic)" if row["synthetic"] == "True" and "synthetic" not in name else name


def _inputs(name: str) -> str:
    return ",".join(_SYMBOLS.get(part, part) for part in name.split("+"))


def entropy_name(condition: str) -> str:
    return "H(S)" if condition == "none" else f"H(S|{_inputs(condition)})"


def is_recovered(row: Cells) -> bool:
    return row.get("measures") == RECOVERED


def quantity(row: Cells) -> str:
    """A control of `reverse` is given along with the length."""
    given = row["given"] if is_recovered(row) or row["given"] == LENGTH else f"{LENGTH}+{row['given']}"
    return f"I(S;{_inputs(row['feature'])}{'' if given == 'none' else '|' + _inputs(given)})"


def information_name(row: Cells) -> str:
    return f"recovered {quantity(row)}" if is_recovered(row) else quantity(row)


def fixed(cell: str, digits: int = 2) -> str:
    return f"{float(cell):z.{digits}f}" if cell else ""


def flagged(row: Cells, column: str = "nats") -> str:
    """A number, with ! if it rests on a model that had not converged, and ? if it failed its null."""
    return (
        fixed(row.get(column, ""))
        + ("?" if NO_FINDING in row.get("note", "") else "")
        + ("!" if row.get("converged") == "False" else "")
    )


def percent(cell: str) -> str:
    return f"{float(cell):z.1%}" if cell else ""


def interval(row: Cells) -> str:
    return f"[{fixed(row['ci_low'])}, {fixed(row['ci_high'])}]" if row.get("ci_low") else ""


def p_value(cell: str) -> str:
    if not cell:
        return ""
    return "<0.001" if float(cell) < 0.001 else f"{float(cell):.3f}"


def aligned(grid: list[list[str]]) -> Iterator[str]:
    columns = [column for column in zip(*grid, strict=True) if any(column[1:])]
    widths = [max(map(len, column)) for column in columns]
    for label, *cells in zip(*columns, strict=True):
        yield "  " + "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()


def wrapped(text: str) -> str:
    return textwrap.fill(text, 100, subsequent_indent="  ")
