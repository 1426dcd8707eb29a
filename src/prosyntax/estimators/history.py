"""What the compact decoder knows of a tree's prefix: a fixed set of facts about its stack.

Every fact is a function of the earlier symbols alone. None depends on how terminals group into
spoken words, which is what lets that grouping be summed out exactly.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from prosyntax.config.limits import MAX_DEPTH
from prosyntax.estimators.targets import CLOSING, OPENING, TERMINAL, Targets
from prosyntax.estimators.wellformed import situation
from prosyntax.files.ragged import Ints

_COUNT_EDGES = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 28, 34, 40, 50, 60, 80, 110]
COUNT_CLASS = np.searchsorted(_COUNT_EDGES, np.arange(_COUNT_EDGES[-1] + 1), side="right")
N_COUNT_CLASSES = len(_COUNT_EDGES) + 1

_PREVIOUS, _TAGS, _KINDS = 4, 5, 5
_LABEL, _FIRST, _LAST, _SECOND_LAST, _THIRD_LAST, _CHILDREN, _START, _LAST_SIZE, _LAST_HEAD = range(9)
_CHUNK = 8192


def count_class(counts: Ints) -> Ints:
    """Small counts exactly, larger ones in widening classes."""
    return COUNT_CLASS.take(counts, mode="clip")


@dataclass(frozen=True)
class History:
    """One row per symbol, describing the prefix before it."""

    facts: NDArray[np.int16]
    """Indices into one embedding table of `n_values` rows."""
    n_values: int
    width: NDArray[np.int16]
    """Terminals so far in the innermost open phrase."""
    situation: NDArray[np.int16]
    """What decides which symbols may follow; see `wellformed.situation`."""


def describe(targets: Targets) -> History:
    """Run the stack machine over all sentences, many at a time."""
    order = np.argsort(-targets.lengths, kind="stable")
    n_steps = len(targets.symbols)
    facts = None
    state = np.zeros((n_steps, 2), np.int16)
    for first in range(0, len(order), _CHUNK):
        sentences = order[first : first + _CHUNK]
        machine = _StackMachine(targets, len(sentences))
        starts, lengths = targets.starts[sentences], targets.lengths[sentences]
        for step in range(lengths[0]):
            at = starts[lengths > step] + step
            machine.keep(len(at))
            columns = machine.facts()
            sizes = np.array([size for _, size in columns])
            if facts is None:
                facts = np.zeros((n_steps, len(columns)), np.int16)
            facts[at] = np.stack([values for values, _ in columns], axis=1) + np.cumsum(sizes) - sizes
            state[at] = machine.state()
            machine.read(targets.symbols[at].astype(np.int64))
    assert facts is not None
    return History(facts, int(sizes.sum()), state[:, 0], state[:, 1])


class _StackMachine:
    """The stacks of many sentences, advanced together. Symbol 0 stands for "none"."""

    def __init__(self, targets: Targets, n: int) -> None:
        self.kinds = targets.kinds
        self.n_labels = len(targets.vocabulary) + 1
        self.has_terminals = TERMINAL in self.kinds
        self.stack = np.zeros((n, MAX_DEPTH + 2, 9), np.int16)
        self.depth = np.zeros(n, np.int64)
        self.size = np.zeros(n, np.int64)
        self.shape = np.zeros(n, np.int64)
        self.previous = np.zeros((n, _PREVIOUS), np.int64)
        self.tags = np.zeros((n, _TAGS), np.int64)

    def keep(self, n: int) -> None:
        """Drop the sentences that have ended; they come last."""
        for name in ("stack", "depth", "size", "shape", "previous", "tags"):
            setattr(self, name, getattr(self, name)[:n])

    def frame(self, above: int) -> Ints:
        return self.stack[np.arange(len(self.depth)), np.maximum(self.depth - above, 0)].astype(np.int64)

    def state(self) -> Ints:
        top = self.frame(0)
        width = (self.size - top[:, _START]) * self.has_terminals
        return np.stack([width, situation(self.depth, top[:, _CHILDREN] == 0, self.size == 0)], axis=1)

    def facts(self) -> list[tuple[Ints, int]]:
        """Each fact's values, and how many values it can take."""
        top, parent, grandparent, above = (self.frame(i) for i in range(4))
        labels = [
            *(top[:, i] for i in (_LABEL, _FIRST, _LAST, _SECOND_LAST, _THIRD_LAST, _LAST_HEAD)),
            *(parent[:, i] for i in (_LABEL, _FIRST, _LAST, _SECOND_LAST, _LAST_HEAD)),
            *(grandparent[:, i] for i in (_LABEL, _LAST)),
            above[:, _LABEL],
            *self.previous.T[1:],
            *self.tags.T,
        ]
        counts = [
            self.depth,
            self.size,
            *(self.size - frame[:, _START] for frame in (top, parent)),
            *(frame[:, _CHILDREN] for frame in (top, parent, grandparent)),
            *(frame[:, _LAST_SIZE] for frame in (top, parent)),
        ]
        return [
            *((values, self.n_labels) for values in labels),
            *((count_class(values), N_COUNT_CLASSES) for values in counts),
            (self.shape, 3**_KINDS),
        ]

    def read(self, symbols: Ints) -> None:
        kind = self.kinds[symbols]
        label = symbols + 1
        opens, closes, terminal = (np.flatnonzero(kind == k) for k in (OPENING, CLOSING, TERMINAL))
        self.size[terminal if self.has_terminals else opens] += 1
        self.shape = (self.shape * 3 + kind) % 3**_KINDS
        self.previous = np.column_stack([label, self.previous[:, :-1]])
        self.tags[terminal] = np.column_stack([label[terminal], self.tags[terminal, :-1]])

        self.depth[opens] += 1
        self.stack[opens, self.depth[opens]] = 0
        self.stack[opens, self.depth[opens], _LABEL] = label[opens]
        self.stack[opens, self.depth[opens], _START] = self.size[opens]

        closed = self.stack[closes, self.depth[closes]]
        self.depth[closes] -= 1
        self._add_child(closes, closed[:, _LABEL], self.size[closes] - closed[:, _START] + 1, closed[:, _FIRST])
        self._add_child(terminal, label[terminal], 0, 0)

    def _add_child(
        self, rows: Ints, label: NDArray[np.integer], size: Ints | int, head: NDArray[np.int16] | int
    ) -> None:
        frame = self.stack[rows, self.depth[rows]]
        frame[:, _FIRST] = np.where(frame[:, _CHILDREN], frame[:, _FIRST], label)
        frame[:, _THIRD_LAST] = frame[:, _SECOND_LAST]
        frame[:, _SECOND_LAST] = frame[:, _LAST]
        frame[:, _LAST] = label
        frame[:, _CHILDREN] += 1
        frame[:, _LAST_SIZE] = size
        frame[:, _LAST_HEAD] = head
        self.stack[rows, self.depth[rows]] = frame
