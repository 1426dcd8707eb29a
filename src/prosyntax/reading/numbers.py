"""Numbers as spreadsheets and annotation tools write them."""

import math
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prosyntax.errors import Unusable
from prosyntax.ragged import Floats

_MISSING = {"", ".", "na", "n/a", "#n/a", "nan", "null", "none", "undefined", "--undefined--"}
_NUMBER = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?$"
_INFINITE = {"inf", "+inf", "-inf"}
_MINUS, _SPACES = "\u2212", " \u00a0\u202f"
_CLOCK = r"^(?P<h>[0-9]{1,2}):(?P<m>[0-5][0-9]):(?P<s>[0-5][0-9](?:[.,][0-9]+)?)$"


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


def decimal_mark(times: pa.ChunkedArray) -> str:
    """A table's point or comma: the one that is last in more of its first times."""
    point, comma = (pc.match_substring_regex(times[:1000], rf"\{mark}[0-9]+$").to_numpy().sum() for mark in ".,")
    return "," if comma > point else "."


def ungrouped(cells: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    """Without spaces and the other mark, if they part thousands wherever the column has them.

    Otherwise that mark is taken for a decimal mark too.
    """
    parting = f"[{'.' if decimal == ',' else ','}{_SPACES}]"
    marked = cells.filter(pc.match_substring_regex(cells, f"{parting}[0-9]"))
    grouping = rf"^[+{_MINUS}-]?[1-9][0-9]{{0,2}}({parting}[0-9]{{3}})+(\{decimal}[0-9]*)?$"
    is_grouped = pc.all(pc.match_substring_regex(marked, grouping)).as_py()
    return pc.replace_substring_regex(cells, parting, "") if is_grouped else cells


def seconds(cells: pa.ChunkedArray) -> tuple[Floats, NDArray[np.bool_]]:
    """As `numbers`, and also from hours:minutes:seconds."""
    values, refused = numbers(cells)
    clocks = pc.extract_regex(cells.filter(refused), _CLOCK)
    is_clock = pc.is_valid(clocks).to_numpy()
    parts = (numbers(pc.struct_field(clocks.drop_null(), name))[0] for name in "hms")
    rows = np.flatnonzero(refused)[is_clock]
    values[rows], refused[rows] = np.dot([3600, 60, 1], list(parts)).round(6), False
    return values, refused
