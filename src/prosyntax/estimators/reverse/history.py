"""What a model is told about the values before the one that it predicts.

By the chain rule these are all columns of the sentence's earlier words, and this word's earlier columns.
"""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor

from prosyntax.estimators.reverse.additive import Term
from prosyntax.estimators.reverse.bins import Binned
from prosyntax.estimators.reverse.codes import crossed, size_class
from prosyntax.estimators.reverse.words import Words

_LAGS = 4
_PRIOR_WORDS = 4
"""A running mean starts as though this many words had been as usual."""


def own_history(
    column: Binned, usual: Tensor, foreseen: Tensor, moderators: Sequence[Term], words: Words
) -> tuple[list[Tensor], list[Term]]:
    """Numbers and terms from the column's earlier values, and from how far they lay from the `usual`."""
    at, scores = words.positions, column.scores
    count = words.sum_so_far(column.seen.float()) + _PRIOR_WORDS

    def running(values: Tensor) -> Tensor:
        return words.sum_so_far(values * column.seen) / count

    surprise = (scores - usual) * column.seen
    lags = [words.earlier(scores, lag) for lag in range(1, _LAGS + 1)]
    last, tempo = words.earlier(surprise, 1), running(surprise)
    gain = running((surprise - tempo) * usual)
    numbers = [*lags, running(scores), last, words.earlier(surprise, 2), tempo, usual * gain]
    numbers += [last.abs(), running(surprise.abs() - 0.7), *foreseen, *(foreseen[0] * foreseen[:2] / 3)]

    coarse = crossed(torch.where(column.seen, (1.4 * scores).round(), -9).long().cpu().numpy())
    before, two_before = at.shifted(coarse, -1), at.shifted(coarse, -2)
    terms = [words.term(crossed(before, *more)) for more in ((), (two_before,), (at.edges(2),))]
    slopes = [
        (words.term(size_class(at.before)), [tempo]),
        (words.term(at.edges(4)), lags[:2]),
        (words.term(at.place()), lags),
        (words.term(size_class(at.length)), list(foreseen[:2])),
        *((moderator, [last, tempo]) for moderator in moderators),
    ]
    return numbers, terms + [replace(term, slope=slope) for term, some in slopes for slope in some]


def other_columns(
    index: int, columns: Sequence[Binned], usual: Sequence[Tensor], words: Words
) -> tuple[list[Tensor], list[Term]]:
    """Numbers and terms from the other columns of the word before, and this word's columns before `index`."""
    numbers, terms = [], []
    for other, column in enumerate(columns):
        pair = [column.scores, usual[other] * column.seen]
        if other != index:
            numbers += [words.earlier(values, 1) for values in pair]
        if other < index:
            numbers += pair
            terms.append(words.term(column.levels))
    return numbers, terms
