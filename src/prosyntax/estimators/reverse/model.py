"""The probability of each word's values, given what is told of the word and the values before."""

from collections.abc import Sequence

import torch
from torch import Tensor

from prosyntax.estimators.reverse.additive import Additive, Term
from prosyntax.estimators.reverse.bins import Binned
from prosyntax.estimators.reverse.density import Density, Parameter, residual_variance
from prosyntax.estimators.reverse.givens import Givens
from prosyntax.estimators.reverse.history import other_columns, own_history
from prosyntax.estimators.reverse.words import Words

_LOCATION, _SCALE, _SKEW, _TAILS = Parameter
_ROUNDS = (
    ((_LOCATION, True), (_SCALE, True)),
    ((_SKEW, True), (_TAILS, True), (_LOCATION, True), (_SCALE, True)),
    ((_SKEW, True), (_LOCATION, False), (_SCALE, False)),
    ((_TAILS, False), (_LOCATION, False)),
)
"""Each round improves the base, then these parameters, with every term or only those that have had an effect."""


def _least_squares(column: Binned, design: Tensor, terms: Sequence[Term], trains: Tensor) -> Additive:
    """Two sweeps, the second with the precision that the first has shown."""
    location, weight = Additive(design, terms), trains * column.seen
    location.improve(column.scores * weight, weight)
    weight = weight / residual_variance(column, location.total, trains)
    location.improve((column.scores - location.total) * weight, weight)
    return location


class Model:
    """`usual` is each column's expected normal score from the givens alone, splits by words."""

    def __init__(self, columns: Sequence[Binned], givens: Givens, words: Words) -> None:
        self._columns, self._givens, self._words = columns, givens, words
        design = words.design(givens.numbers)
        self.usual = [_least_squares(column, design, givens.terms, words.trains).total for column in columns]

    def log_probabilities(self, foresight: Tensor) -> Tensor:
        """Fit the whole distributions and score every word: columns by splits by words."""
        return torch.stack([self._fit(index, foreseen).log_probability() for index, foreseen in enumerate(foresight)])

    def _fit(self, index: int, foreseen: Tensor) -> Density:
        column, usual, words = self._columns[index], self.usual[index], self._words
        own_numbers, own_terms = own_history(column, usual, foreseen, self._givens.moderators, words)
        other_numbers, other_terms = other_columns(index, self._columns, self.usual, words)
        terms = [*self._givens.terms, *other_terms, *own_terms]
        design = words.design([*self._givens.numbers, *own_numbers, *other_numbers, 3 * usual])
        # The location starts afresh, since earlier values may all but fix this one. It does not see the usual
        # score, as the shape does, or it would undo its own shrinkage.
        location = _least_squares(column, design[:, :-1], terms, words.trains)
        density = Density(column, words.trains, [location, *(Additive(design, terms) for _ in range(3))])
        for steps in _ROUNDS:
            density.improve_base()
            for parameter, every_term in steps:
                if parameter < len(column.centres) - 1:
                    density.improve(parameter, every_term)
        return density
