"""Numbers as spreadsheets and annotation tools write them."""

import math
import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prosyntax.config.limits import MAX_WORD_S, MIN_TYPICAL_WORD_S
from prosyntax.errors import Unusable
from prosyntax.files.ragged import Floats

MISSING = {"", ".", "na", "n/a", "#n/a", "nan", "null", "none", "undefined", "--undefined--"}
_NUMBER = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?$"
_INFINITE = {"inf", "+inf", "-inf"}
_MINUS, _SPACES = "\u2212", " \u00a0\u202f"
_CLOCK = r"^(?P<h>[0-9]{1,2}):(?P<m>[0-5][0-9]):(?P<s>[0-5][0-9](?:[.,][0-9]+)?)$"


class Numbers(NamedTuple):
    values: Floats
    """NaN where a cell is missing or refused."""
    is_refused: NDArray[np.bool_]


def number(cell: str) -> float:
    """A number with a decimal point or comma; NaN for the usual marks of a missing value."""
    plain = cell.strip().replace(",", ".").replace(_MINUS, "-").lower()
    if plain in MISSING or plain in _INFINITE:
        return math.nan
    if not re.match(_NUMBER, plain):
        raise Unusable(f"a value is not a number: {cell[:40]!r}")
    return value if math.isfinite(value := float(plain)) else math.nan


def numbers(cells: pa.ChunkedArray) -> Numbers:
    """`number` for a whole column."""
    plain = pc.replace_substring(pc.replace_substring(cells, ",", "."), _MINUS, "-")
    is_number = pc.match_substring_regex(plain, _NUMBER)
    values = pc.cast(pc.if_else(is_number, plain, "nan"), pa.float64()).to_numpy()
    refused = ~is_number.to_numpy()
    refused[refused] = ~pc.is_in(pc.utf8_lower(plain.filter(refused)), pa.array(MISSING | _INFINITE)).to_numpy()
    return Numbers(np.where(np.isfinite(values), values, np.nan), refused)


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


def seconds(cells: pa.ChunkedArray) -> Numbers:
    """As `numbers`, and also from hours:minutes:seconds."""
    values, refused = numbers(cells)
    clocks = pc.extract_regex(cells.filter(refused), _CLOCK)
    is_clock = pc.is_valid(clocks).to_numpy()
    parts = (numbers(pc.struct_field(clocks.drop_null(), name)).values for name in "hms")
    rows = np.flatnonzero(refused)[is_clock]
    values[rows], refused[rows] = np.dot([3600, 60, 1], list(parts)).round(6), False
    return Numbers(values, refused)


def require_seconds(word_durations: Floats) -> None:
    """Refuse times in another unit, such as milliseconds, samples or minutes, by the median of the words that last."""
    lasting = np.sort(word_durations[word_durations > 0])
    if len(lasting) and not MIN_TYPICAL_WORD_S <= (median := lasting[len(lasting) // 2]) <= MAX_WORD_S:
        raise Unusable(f"times must be in seconds: these would make a typical word last {median:,.4g} s")
