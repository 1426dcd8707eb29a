"""Additive predictors, fitted by backfitting (Hastie and Tibshirani 1990) with empirical Bayes shrinkage.

Tensors are splits by words: every split has its own coefficients, and sees only the words that it weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

_TINY = 1e-6
_RIDGE = 30.0


@dataclass(frozen=True)
class Term:
    """An effect for each level of a fact; with `slope`, a coefficient of that number for each level.

    `cell` is twice a word's level, plus 1 if its group is in the second half of the groups. `own`
    numbers the pairs of level and group. With it, a training word's effect is learned from other groups
    alone, as a test word's is; otherwise a rare word type would seem to be predicted perfectly.
    """

    cell: Tensor
    n_levels: int
    slope: Tensor | None = None
    own: Tensor | None = None


def _sums(values: Tensor, index: Tensor, size: int) -> Tensor:
    return values.new_zeros(len(values), size).scatter_add_(1, index.expand_as(values), values)


def _spread(values: Tensor, index: Tensor) -> Tensor:
    return values.gather(1, index.expand(len(values), -1))


def _dispersion(scores: Tensor, weights: Tensor) -> Tensor:
    """How many times more two halves of the groups differ than independent words would.

    Where many speakers read one script, it keeps a text's repetitions from counting as separate evidence.
    The ratio is noisy, so it is rounded down by a standard error, or up by two where it is clearly above 1.
    """
    score_a, score_b, weight_a, weight_b = scores[:, ::2], scores[:, 1::2], weights[:, ::2], weights[:, 1::2]
    variance = weight_a * weight_b * (weight_a + weight_b)
    usable = torch.minimum(weight_a, weight_b) > 0.2
    squares = (score_a * weight_b - score_b * weight_a).square() / (variance + _TINY) * usable
    count = usable.sum(1, keepdim=True).clamp(min=1)
    ratio, error = squares.sum(1, keepdim=True) / count, (2 / count).sqrt()
    return torch.where(ratio > 1.5 + 3 * error, ratio * (1 + 2 * error), ratio - error).clamp(min=1)


def _prior_variance(score: Tensor, weight: Tensor) -> Tensor:
    """The v of greatest marginal likelihood, by Fisher scoring, if b ~ N(0, v) and score ~ N(weight b, weight)."""
    squares = score.square()
    moments = torch.stack([squares - weight, weight.square()], 1)
    kept = torch.ones_like(weight)
    for _ in range(3):
        excess, total = (moments * kept.square()[:, None]).sum(2, keepdim=True).unbind(1)
        variance = (excess / (total + _TINY)).clamp(0, 4)
        kept = (variance * weight).add_(1).reciprocal_()
    evidence = (variance * kept * squares + kept.log()).sum(1, keepdim=True) / 2
    # A term with many levels that gets in by chance adds much noise, so it must show more.
    return variance * (evidence > 0.5 + score.shape[1] ** 0.5 / 20)


class Additive:
    """The sum of a ridge regression on `numbers` (splits by columns by words, the first constant) and of terms."""

    def __init__(self, numbers: Tensor, terms: Sequence[Term]) -> None:
        self._numbers, self._terms = numbers, terms
        self._coefficients = numbers.new_zeros(*numbers.shape[:2], 1)
        self._effects: dict[int, Tensor] = {}
        self.total = torch.zeros_like(numbers[:, 0])

    def improve(self, score: Tensor, weight: Tensor, every_term: bool = True) -> None:
        """One sweep of Fisher scoring, from each word's gradient and Fisher information.

        Without `every_term` it skips those that have had no effect so far.
        """
        # Nothing that was there is changed in place, so a shallow copy keeps the state before the sweep.
        score, self.total, self._effects = score.clone(), self.total.clone(), dict(self._effects)
        self._move(self._step_of_numbers(score, weight), score, weight)
        for index in range(len(self._terms)):
            if (every_term or index in self._effects) and (
                step := self._step_of_term(index, score, weight)
            ) is not None:
                self._move(step, score, weight)

    def retreat(self, earlier: "Additive", share: Tensor) -> None:
        """Go back this share of the way to an earlier state; splits by 1."""
        self.total = self.total.lerp(earlier.total, share)
        self._coefficients = self._coefficients.lerp(earlier._coefficients, share[..., None])
        self._effects = {
            index: (1 - share) * self._effects.get(index, 0) + share * earlier._effects.get(index, 0)
            for index in self._effects | earlier._effects
        }

    def _move(self, step: Tensor, score: Tensor, weight: Tensor) -> None:
        self.total += step
        score.addcmul_(weight, step, value=-1)

    def _step_of_numbers(self, score: Tensor, weight: Tensor) -> Tensor:
        ridge = torch.full_like(self._coefficients[0], _RIDGE)
        ridge[0] = 1
        gram, gradient = ridge.flatten().diag().double(), -ridge * self._coefficients
        for numbers, scores, weights in zip(*(x.split(4096, -1) for x in (self._numbers, score, weight)), strict=True):
            gram = gram + (numbers * weights[:, None]) @ numbers.mT
            gradient += (numbers * scores[:, None]).sum(2, keepdim=True)
        step = torch.linalg.solve(gram, gradient.double()).float()
        self._coefficients = self._coefficients + step
        return (step.mT @ self._numbers)[:, 0]

    def _step_of_term(self, index: int, score: Tensor, weight: Tensor) -> Tensor | None:
        """Effects are kept by cell, or by word where the term leaves out a word's own group."""
        term, old = self._terms[index], self._effects.pop(index, None)
        if term.slope is not None:
            score, weight = score * term.slope, weight * term.slope.square()
        if old is not None and term.own is not None:
            score = score + weight * old
        scores, weights = (_sums(x, term.cell, 2 * term.n_levels) for x in (score, weight))
        if old is not None and term.own is None:
            scores += weights * old
        dispersion = _dispersion(scores, weights)
        scores, weights = (x[:, ::2] + x[:, 1::2] for x in (scores, weights))
        variance = _prior_variance(scores / dispersion, weights / dispersion) / dispersion
        if old is None and not variance.any():
            return None
        scores, weights = (x.repeat_interleave(2, 1) for x in (scores, weights))
        if term.own is not None:
            scores, weights = (
                _spread(sums, term.cell) - _spread(_sums(x, term.own, x.shape[1]), term.own)
                for sums, x in ((scores, score), (weights, weight))
            )
        new = variance * scores / (1 + variance * weights)
        if variance.any():
            self._effects[index] = new
        step = new if old is None else new - old
        step = step if term.own is not None else _spread(step, term.cell)
        return step if term.slope is None else step * term.slope
