"""Which symbols may follow a prefix, so that it can still become a well-formed tree."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from prosyntax.config.limits import MAX_DEPTH
from prosyntax.estimators.targets import CLOSING, OPENING, TERMINAL, Targets
from prosyntax.files.ragged import Ints

_OUTSIDE, _IN_ROOT, _INSIDE, _DEEPEST = range(4)


def situation(depth: Ints, phrase_is_empty: NDArray[np.bool_], no_terminal_yet: NDArray[np.bool_]) -> Ints:
    """One number for all that matters about a prefix, apart from the words that remain."""
    level = np.where(depth >= MAX_DEPTH, _DEEPEST, np.minimum(depth, _INSIDE))
    return 4 * level + 2 * phrase_is_empty + no_terminal_yet


@dataclass(frozen=True)
class Actions:
    """A decoder's outputs: each is a symbol together with the number of spoken words it begins.

    Where the sentence's length is not given, words are not counted and an action is just a symbol.
    """

    index: Ints
    """The action for each symbol and advance, or -1."""
    allowed: NDArray[np.bool_]
    """By situation, by words remaining (the last entry stands for any more), by action."""


def actions_of(targets: Targets, count_words: bool) -> Actions:
    """The actions that write this structure, and the situations in which each is legal."""
    kinds = targets.kinds
    has_terminals = TERMINAL in kinds
    exists = np.zeros((len(kinds), int(targets.advance.max()) + 1), bool)
    exists[targets.symbols, targets.advance] = True
    if not has_terminals:
        exists[:] = True
    begins_words = exists[:, 1:].sum(axis=1) > 0
    if not count_words:
        exists = np.ones((len(kinds), 1), bool)
    symbol, advance = np.nonzero(exists)
    index = np.full(exists.shape, -1)
    index[symbol, advance] = np.arange(len(symbol))

    as_root = np.bincount(targets.symbols[targets.starts], minlength=len(kinds))
    below_root = np.bincount(targets.symbols, minlength=len(kinds)) > as_root
    opens, closes, terminal = (kinds[symbol] == kind for kind in (OPENING, CLOSING, TERMINAL))
    continues = terminal & (advance == 0 if count_words else ~begins_words[symbol])
    allowed = np.zeros((16, exists.shape[1] + 1, len(symbol)), bool)
    for number, (level, empty, no_terminal) in enumerate(product(range(4), (False, True), (False, True))):
        for remaining in range(allowed.shape[1]):
            if level == _OUTSIDE:
                allowed[number, remaining] = (as_root[symbol] > 0) & (advance == 0)
                continue
            can_be_filled = not (count_words and has_terminals) or remaining > 0 or continues.any()
            may_open = opens & below_root[symbol] & (level != _DEEPEST and can_be_filled)
            may_close = closes & (not (empty and has_terminals))
            if count_words and level == _IN_ROOT:
                may_close &= advance == remaining
            may_write = terminal & ~(continues & no_terminal)
            allowed[number, remaining] = (may_open | may_close | may_write) & (advance <= remaining)
    return Actions(index, allowed)
