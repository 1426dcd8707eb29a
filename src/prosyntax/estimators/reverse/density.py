"""The distribution of a word's bin, with additive predictors of its location, scale, skew and tails.

With z a bin's normal score, u = (z - location) / exp(scale) and b = 2 / (2 + u^2),

    log p(bin) = base(bin) - u^2 / 2 + 1.5 skew u (0.484 - b) + 1.5 tails (b + 0.137 u^2) + constant.

The two constants make the last terms uncorrelated with u and u^2 under a normal, so that each
predictor can take its turn at Fisher scoring, as in GAMLSS (Rigby and Stasinopoulos 2005).
"""

from collections.abc import Iterator, Sequence
from copy import copy
from enum import IntEnum
from typing import NamedTuple

import torch
from torch import Tensor

from prosyntax.estimators.reverse.additive import Additive
from prosyntax.estimators.reverse.bins import Binned

_SKEW_BALANCE, _TAILS_BALANCE, _SHAPE_UNIT = 0.484, 0.137, 1.5
_OUTLIERS = 0.002
"""This share of words is taken to ignore the model, so that one misaligned word costs little."""
_TOLERANCE = 0.002
"""Nats a word that a sweep may lose, since more shrinkage fits the training words less well."""
_WORDS_AT_ONCE = {"cpu": 2048}
"""Few enough for splits by bins by words to stay in the processor's cache."""


class Parameter(IntEnum):
    LOCATION, SCALE, SKEW, TAILS = range(4)


class _Chunk(NamedTuple):
    """Some words. `u`, `b` and `p` are splits by bins by words."""

    words: slice
    sharpness: Tensor
    skew: Tensor
    tails: Tensor
    u: Tensor
    b: Tensor
    p: Tensor

    def derivative(self, parameter: Parameter) -> Tensor:
        """Of each bin's unnormalised log probability."""
        u, b = self.u, self.b
        if parameter == Parameter.SKEW:
            return (b - _SKEW_BALANCE).mul_(u).mul_(-_SHAPE_UNIT)
        if parameter == Parameter.TAILS:
            return torch.addcmul(b, u, u, value=_TAILS_BALANCE).mul_(_SHAPE_UNIT)
        downhill = torch.addcmul(self.tails, u, self.skew, value=-1).mul_(b).mul_(b)
        downhill.add_(1 - 2 * _TAILS_BALANCE * self.tails).mul_(u).addcmul_(b - _SKEW_BALANCE, self.skew)
        return downhill.mul_(self.sharpness if parameter == Parameter.LOCATION else u)


def residual_variance(column: Binned, location: Tensor, trains: Tensor) -> Tensor:
    """Among the training words, splits by 1. It is never much below what the width of a bin allows."""
    weight = trains * column.seen
    squares = ((column.scores - location).square() * weight).sum(1, keepdim=True)
    return ((squares + 1) / (weight.sum(1, keepdim=True) + 1)).clamp(min=0.01)


class Density:
    """One column's distribution in each split. It starts from a location that is already fitted by least squares."""

    def __init__(self, column: Binned, trains: Tensor, predictors: Sequence[Additive]) -> None:
        self._column, self._trains, self._predictors = column, trains * column.seen, predictors
        counts = trains.new_full((len(trains), len(column.centres)), 0.5)
        self._counts = counts.scatter_add_(1, column.bin.expand_as(trains), self._trains)
        self._ignoring = _OUTLIERS * (counts / counts.sum(1, keepdim=True))[:, column.bin]
        self._base = counts.log() + column.centres.square() / 2
        self._spread = residual_variance(column, predictors[Parameter.LOCATION].total, trains).sqrt()[..., None]

    def _chunks(self) -> Iterator[_Chunk]:
        size = _WORDS_AT_ONCE.get(self._trains.device.type, 2**18)
        for start in range(0, self._trains.shape[1], size):
            words = slice(start, start + size)
            location, scale, skew, tails = (predictor.total[:, None, words] for predictor in self._predictors)
            sharpness = (-scale.clamp(-1.5, 1.5)).exp() / self._spread
            skew, tails = _SHAPE_UNIT * skew.clamp(-2, 2), _SHAPE_UNIT * tails.clamp(-1.5, 2)
            u = (self._column.centres[:, None] - location).mul_(sharpness)
            b = u.square().mul_(0.5).add_(1).reciprocal_()
            logits = torch.addcmul(_SKEW_BALANCE * skew, u, _TAILS_BALANCE * tails - 0.5).addcmul_(b, skew, value=-1)
            logits.mul_(u).addcmul_(b, tails).add_(self._base[..., None])
            # Without the floor, far bins become subnormal numbers, which are many times slower.
            p = logits.sub_(logits.amax(1, keepdim=True)).clamp_(min=-40).exp_()
            yield _Chunk(words, sharpness, skew, tails, u, b, p.div_(p.sum(1, keepdim=True)))

    def _observed(self, table: Tensor, words: slice) -> Tensor:
        return table.gather(1, self._column.bin[words].expand(len(table), 1, -1))[:, 0]

    def improve(self, parameter: Parameter, every_term: bool) -> None:
        """One sweep of Fisher scoring. A split whose training words it makes less likely takes half, and so on."""
        score, weight, before = self._gradients(parameter)
        predictor = self._predictors[parameter]
        earlier = copy(predictor)
        predictor.improve(score, weight, every_term)
        for share in (0.5, 0.5, 0.5, 1.0):
            change = ((self.log_probability() - before) * self._trains).sum(1, keepdim=True)
            is_worse = change < -_TOLERANCE * self._trains.sum(1, keepdim=True)
            if not is_worse.any():
                break
            predictor.retreat(earlier, share * is_worse)

    def _gradients(self, parameter: Parameter) -> tuple[Tensor, Tensor, Tensor]:
        """Each training word's score and curvature, and every word's log probability."""
        score, information, p = (torch.empty_like(self._trains) for _ in range(3))
        for chunk in self._chunks():
            derivative = chunk.derivative(parameter)
            derivative -= (chunk.p * derivative).sum(1, keepdim=True)
            p[:, chunk.words] = self._observed(chunk.p, chunk.words)
            score[:, chunk.words] = self._observed(derivative, chunk.words)
            information[:, chunk.words] = derivative.square_().mul_(chunk.p).sum(1)
        total = self._with_outliers(p)
        score *= self._trains * (1 - self._ignoring / total)
        information *= self._trains
        # Squared scores have the same expectation, and keep a word that seemed impossible from asking for a leap.
        weight = information.lerp(score.square(), 0.25)
        # Where the model's form is off, scores vary more than it expects, and would pass for effects.
        excess = (score.square().sum(1, keepdim=True) / (weight.sum(1, keepdim=True) + 1e-6)).clamp(min=1)
        return score / excess, weight / excess, total.log()

    def _with_outliers(self, p: Tensor) -> Tensor:
        return (1 - _OUTLIERS) * p + self._ignoring

    def improve_base(self) -> None:
        """One step of iterative scaling, towards as many words expected in each bin as are seen there."""
        expected = 0.5 + _OUTLIERS * self._counts
        for chunk in self._chunks():
            expected += (1 - _OUTLIERS) * (chunk.p * self._trains[:, None, chunk.words]).sum(2)
        self._base += (self._counts / expected).log()

    def log_probability(self) -> Tensor:
        """Of each word's bin; 0 where it is missing."""
        p = torch.cat([self._observed(chunk.p, chunk.words) for chunk in self._chunks()], 1)
        return self._with_outliers(p).log() * self._column.seen
