"""What the tree says about each spoken word. Labels are only ever compared, never read."""

from dataclasses import dataclass

import numpy as np

from prosyntax.estimators.reverse.codes import Positions, crossed, size_class
from prosyntax.estimators.targets import CLOSING, OPENING, TERMINAL, Targets
from prosyntax.files.ragged import Ints

NONE = -1


class _Brackets:
    """The phrases of joined sentences. A phrase is named by the position of its opening bracket, or NONE."""

    def __init__(self, targets: Targets) -> None:
        self.kind = targets.kinds[targets.symbols]
        self._symbols, self._n = targets.symbols.astype(np.int64), len(targets.symbols)
        self.depth = np.cumsum((self.kind == OPENING).astype(np.int64) - (self.kind == CLOSING))
        """How many phrases are open after each symbol."""
        opens, closes = np.flatnonzero(self.kind == OPENING), np.flatnonzero(self.kind == CLOSING)
        self._keys = np.sort(self.depth[opens] * self._n + opens)
        self._begun = np.cumsum(targets.advance, dtype=np.int64)
        self._end = np.zeros(self._n, np.int64)
        self._end[self.around(closes, self.depth[closes] + 1)] = closes

    def around(self, step: Ints, depth: Ints) -> Ints:
        """The phrase at this depth that holds each step."""
        found = self._keys[np.searchsorted(self._keys, depth * self._n + step, side="right") - 1] % self._n
        return np.where(depth > 0, found, NONE)

    def label(self, phrase: Ints) -> Ints:
        return np.where(phrase == NONE, NONE, self._symbols[phrase])

    def width(self, phrase: Ints) -> Ints:
        """The number of words that begin in each phrase."""
        return np.where(phrase == NONE, 0, self._begun[self._end[phrase]] - self._begun[phrase])


def word_facts(targets: Targets) -> dict[str, Ints]:
    """A word's tag, the phrases above it, and those that open before it and close after it.

    Brackets between the terminals of one word ("do", "n't") count as neither. `closed` and
    `opened` are the outermost such phrases, and `joint` is the lowest one shared with the next word.
    """
    tree = _Brackets(targets)
    first = np.repeat(np.arange(len(targets.advance)), targets.advance)
    terminals = np.flatnonzero(tree.kind == TERMINAL)
    following = np.append(first[1:], len(tree.kind))
    last = terminals[np.searchsorted(terminals, following) - 1]
    n_closed, n_opened = (np.append(0, np.cumsum(tree.kind == kind)) for kind in (CLOSING, OPENING))
    closings = n_closed[following] - n_closed[last]
    openings = n_opened[first] - n_opened[np.append(0, last[:-1])]
    depth, kept_open = tree.depth[first], tree.depth[last] - closings
    closed = np.where(closings > 0, tree.around(last, kept_open + 1), NONE)
    opened = np.where(openings > 0, tree.around(first, depth - openings + 1), NONE)
    parent, joint = tree.around(first, depth), tree.around(last, kept_open)
    return {
        "tag": crossed(targets.symbols[first].astype(np.int64), np.where(last > first, targets.symbols[last], NONE)),
        "closings": np.minimum(closings, 7),
        "openings": np.minimum(openings, 5),
        "depth": np.minimum(depth, 15),
        "parent": tree.label(parent),
        "grandparent": tree.label(tree.around(first, depth - 1)),
        "closed": tree.label(closed),
        "opened": tree.label(opened),
        "joint": tree.label(joint),
        "parent_width": size_class(tree.width(parent)),
        "closed_width": size_class(tree.width(closed)),
        "opened_width": size_class(tree.width(opened)),
        "joint_width": size_class(tree.width(joint)),
    }


_SINGLE = (
    "tag", "closings", "tag+1", "openings", "closed", "opened+1", "parent", "tag-1", "closed_width", "openings+1",
    "opened", "joint", "grandparent", "closings-1", "closings+1", "opened_width+1", "opened_width", "parent_width",
    "joint_width", "depth", "closed-1", "parent+1", "parent-1", "tag+2", "tag-2",
)  # fmt: skip
_COMBINED = (
    "tag closings", "tag parent", "tag tag+1", "tag-1 tag", "tag openings", "tag edges", "tag opened+1",
    "tag closed", "tag parent_width", "tag depth", "tag closings-1", "closings openings+1", "closings tag+1",
    "closings parent", "closed closed_width", "closed opened+1", "opened+1 opened_width+1",
    "closed_width opened_width+1", "opened opened_width", "parent grandparent", "joint tag+1",
    "tag parent grandparent", "tag-1 tag tag+1", "tag parent tag+1 closings", "tag tag+1 tag+2",
)  # fmt: skip


@dataclass(frozen=True)
class TreeFacts:
    """Each word's level in single facts and in combinations of them, by name. `tag+1` is the next word's tag."""

    single: dict[str, Ints]
    combined: dict[str, Ints]

    def of(self, words: Ints) -> "TreeFacts":
        return TreeFacts(*({name: x[words] for name, x in facts.items()} for facts in (self.single, self.combined)))


def tree_facts(targets: Targets) -> TreeFacts:
    positions = Positions(targets.n_words)
    facts = word_facts(targets) | {"edges": positions.edges(2)}

    def fact(name: str) -> Ints:
        return positions.shifted(facts[name[:-2]], int(name[-2:])) if name[-1].isdigit() else facts[name]

    return TreeFacts(*({name: crossed(*map(fact, name.split())) for name in names} for names in (_SINGLE, _COMBINED)))
