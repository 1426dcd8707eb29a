"""Sentences whose numbers remember the cells that they quote."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from prosyntax.report.cells import p_value
from prosyntax.report.run import TableRow

_MOST_DECIMALS = 4


@dataclass(frozen=True)
class Number:
    """`derived` says how `text` follows from the cell, if it is not just the cell rounded."""

    text: str
    table: str
    row: int
    column: str
    derived: str = ""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Citation:
    """`key` names one of methods/references.yaml."""

    key: str
    text: str

    def __str__(self) -> str:
        return self.text


Part = str | Number | Citation
Prose = tuple[Part, ...]


def _parts(words: Part | Prose) -> Prose:
    return words if isinstance(words, tuple) else (words,)


def say(template: str, *insertions: Part | Prose) -> Prose:
    """With the insertions in place of each {}. A user's names go there, and never into the template."""
    pieces = template.split("{}")
    assert len(pieces) == len(insertions) + 1, template
    pairs = zip_longest(pieces, insertions, fillvalue="")
    return tuple(part for piece, words in pairs for part in (piece, *_parts(words)) if part)


def joined(items: Iterable[Part | Prose], separator: str = " ") -> Prose:
    return tuple(part for words in items if words for part in (separator, *_parts(words)))[1:]


def series(items: Sequence[Part | Prose]) -> Prose:
    """`a, b and c`."""
    return joined([joined(items[:-1], ", "), *items[-1:]], " and ")


def plain(prose: Prose) -> str:
    return "".join(map(str, prose))


def _quoted(row: TableRow, column: str, text: str) -> Number:
    return Number(text.replace("-", "\N{MINUS SIGN}"), row.table, row.index, column)


def _enough_decimals(row: TableRow, decimals: int) -> int:
    """So that an interval which excludes zero is not printed with a limit of zero."""
    low, high = sorted(float(row.get(column) or 0) for column in ("ci_low", "ci_high"))
    nearest = max(low, -high, 0)
    return next((n for n in range(decimals, _MOST_DECIMALS + 1) if round(nearest, n)), decimals)


def amount(row: TableRow, column: str = "nats", decimals: int = 2) -> Number:
    return _quoted(row, column, f"{float(row[column]):z,.{_enough_decimals(row, decimals)}f}")


def count(row: TableRow, column: str) -> Number:
    return _quoted(row, column, f"{int(row[column]):,}")


def share(row: TableRow, column: str) -> Number:
    return _quoted(row, column, f"{float(row[column]):z.1%}")


def p_of(row: TableRow, column: str) -> Prose:
    text = p_value(row[column])
    return say("p < {}" if text.startswith("<") else "p = {}", _quoted(row, column, text.lstrip("<")))


def limits(row: TableRow, decimals: int = 2) -> Prose:
    """The 95% interval in brackets, after a space; nothing if there is none."""
    if not row["ci_low"]:
        return ()
    return say(" [{}, {}]", amount(row, "ci_low", decimals), amount(row, "ci_high", decimals))


def estimate(row: TableRow, column: str = "nats", decimals: int = 2) -> Prose:
    return (amount(row, column, decimals), *limits(row, decimals))


def gap(row: TableRow) -> Prose:
    """A row's `difference` with its interval, as the higher side less the lower."""
    if float(row["difference"]) >= 0:
        return estimate(row, "difference")
    columns = ("difference", "ci_high", "ci_low")
    turned = TableRow(row | {column: str(-float(row[column])) for column in columns}, row.table, row.index)
    derived = "The table subtracts the other way round, so its sign is the opposite."
    return say("{} [{}, {}]", *(replace(amount(turned, column), derived=derived) for column in columns))
