"""The registry of structures: what is kept of a tree, and how it is written."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from prosyntax.config.base import one_of
from prosyntax.syntax.trees import CLOSE, Linearised


@dataclass(frozen=True)
class Structure:
    """`reduce` takes the `full` structure to this one; `render` writes its symbols as a string.

    Both are top-level functions, so that a job can import just these.
    """

    reduce: Callable[[Linearised], Linearised]
    render: Callable[[Sequence[str]], str]
    marks_words: bool = True
    """Whether it says where each word stands, which only a decoder can do without."""


def _full(full: Linearised) -> Linearised:
    return full


def _brackets(full: Linearised) -> Linearised:
    """Terminals vanish, so each bracket carries the words passed since the bracket before it."""
    symbols, advance = [], []
    passed = 0
    for symbol, begun in zip(*full, strict=True):
        passed += begun
        if symbol[0] in "()":
            symbols.append(symbol[0])
            advance.append(passed)
            passed = 0
    return Linearised(symbols, advance)


def _boundaries(full: Linearised) -> Linearised:
    symbols = [s[0] if s[0] in "()" else "_" if begun else "+" for s, begun in zip(*full, strict=True)]
    return Linearised(symbols, full.advance)


def _pos(full: Linearised) -> Linearised:
    """The tags in one unwritten phrase, whose closing bracket ends the sentence."""
    tags = [(s, begun) for s, begun in zip(*full, strict=True) if s[0] not in "()"]
    return Linearised(["(", *(s for s, _ in tags), CLOSE], [0, *(begun for _, begun in tags), 0])


def _spaced(symbols: Sequence[str]) -> str:
    return " ".join(symbols).replace(" )", ")")


def _packed(symbols: Sequence[str]) -> str:
    return _spaced(symbols).replace("( ", "(").replace(" (", "(").replace(") ", ")")


def _joined(symbols: Sequence[str]) -> str:
    return "".join(symbols)


def _tags_alone(symbols: Sequence[str]) -> str:
    return " ".join(symbols[1:-1])


STRUCTURES = {
    "full": Structure(_full, _spaced),
    "brackets": Structure(_brackets, _joined, marks_words=False),
    "boundaries": Structure(_boundaries, _packed),
    "pos": Structure(_pos, _tags_alone),
}
StructureName = Annotated[str, one_of("structure", STRUCTURES)]
