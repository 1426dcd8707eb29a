"""What a model is told about each word apart from the prosody: its place, a control, and the tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from torch import Tensor

from prosyntax.estimators.reverse.additive import Term
from prosyntax.estimators.reverse.bins import bin_numbers, normal_scores
from prosyntax.estimators.reverse.codes import Positions, crossed, size_class
from prosyntax.estimators.reverse.facts import TreeFacts
from prosyntax.estimators.reverse.words import Words
from prosyntax.files.ragged import Floats, Ints

_RARE_TOKENS, _RARE_SHARE = 20, 0.02
_MANY_LEVELS = 50
"""A control with so many levels, such as the word, is learned from other groups and crossed with nothing."""


@dataclass(frozen=True)
class Control:
    """What both models are also given about each word: codes of categories, and numbers with NaN where missing."""

    categories: Sequence[Ints] = ()
    numbers: Sequence[Floats] = ()

    def of(self, words: Ints) -> "Control":
        """For these words, without the columns that are the same for all of them."""
        categories = [crossed(column[words]) for column in self.categories]
        numbers = [np.asarray(column[words], np.float64) for column in self.numbers]
        return Control([x for x in categories if x.any()], [x for x in numbers if np.ptp(bin_numbers(x))])

    @property
    def rare_share(self) -> float:
        """The share of words whose categories occur too seldom for their usual value to be learned."""
        if not self.categories:
            return 0.0
        kind = crossed(*self.categories)
        return float(np.mean(np.bincount(kind)[kind] < _RARE_TOKENS))


@dataclass(frozen=True)
class Givens:
    """`moderators` are the terms whose levels may each change how much the earlier values count."""

    terms: list[Term]
    numbers: list[Tensor]
    moderators: list[Term]


def givens(words: Words, control: Control, tree: TreeFacts | None) -> Givens:
    """Coarse terms come first, since backfitting leaves a shared effect with the first term that finds it."""
    at = words.positions
    edges = at.edges(1)
    kinds = [*(crossed(bin_numbers(column)) for column in control.numbers), *control.categories]
    single = {name: words.term(levels) for name, levels in tree.single.items()} if tree else {}
    terms = [words.term(edges), *(words.term(kind, from_other_groups=kind.max() >= _MANY_LEVELS) for kind in kinds)]
    # The rarer a category, the less its effect is known, and the wider the distribution must be.
    terms += [words.term(np.log2(np.bincount(kind)[kind]).astype(np.int64)) for kind in control.categories]
    terms += single.values()
    terms += [words.term(levels) for levels in (at.edges(4), size_class(at.length), at.place())]
    coarse = [kind for kind in kinds if kind.max() < _MANY_LEVELS]
    terms += [words.term(crossed(*pair)) for pair in combinations([edges, *coarse], 2)]
    if tree:
        terms += [words.term(levels) for levels in tree.combined.values()]
        ends = np.minimum(tree.single["closings"], 2)
        terms += [words.term(crossed(kind, ends)) for kind in coarse]
    numbers = [words.tensor(np.nan_to_num(normal_scores(column))).float() for column in control.numbers]
    return Givens(terms, numbers, [single[name] for name in ("tag", "closings") if tree])


def baseline_facts(tree: TreeFacts, control: Control, positions: Positions, seed: int) -> TreeFacts | None:
    """None, unless the control has many rare categories; then each word gets the facts of another of its kind.

    A rare word's usual value cannot be learned, so its tag would get credit for guessing it. Facts swapped
    between tokens of one word guess it just as well, and tell nothing else: they are knockoffs (Candes et al. 2018).
    """
    if control.rare_share < _RARE_SHARE:
        return None
    return tree.of(swapped_within(crossed(*control.categories, positions.edges(1)), np.random.default_rng(seed)))


def swapped_within(kinds: Ints, generator: np.random.Generator) -> Ints:
    """A random permutation that keeps each item within its kind."""
    donors = np.empty(len(kinds), np.int64)
    donors[np.argsort(kinds, kind="stable")] = np.lexsort((generator.random(len(kinds)), kinds))
    return donors
