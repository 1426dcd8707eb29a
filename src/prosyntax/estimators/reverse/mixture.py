"""What the values so far suggest about the next one, by way of the trees that could have made them.

p(value | earlier values, N) is a mixture over trees, which a regression on the earlier values fits loosely, and a
loose baseline overstates the information. So training words that stand in the same place, in other groups' trees, are
weighted by how well those trees explain the earlier values under a normal model. The moments of that mixture
become predictors in both models. They know nothing of the sentence's own tree.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
import torch
from torch import Tensor

from prosyntax.estimators.reverse.bins import Binned
from prosyntax.estimators.reverse.codes import crossed
from prosyntax.estimators.reverse.density import residual_variance
from prosyntax.estimators.reverse.words import Words

_WORDS_BEFORE, _WORDS_AFTER = 8, 6
"""Words stand alike if they are as far from both ends of their sentences, counting up to these."""
_FEWEST_CANDIDATES, _MOST_CANDIDATES = 8, 256
_WORDS_AT_ONCE = 256
_UNIT = 3
"""The moments vary little, so they are scaled up to meet the same ridge penalty as other numbers."""


def _overlap(columns: Sequence[Binned], usual: Sequence[Tensor], trains: Tensor) -> Tensor:
    """How many columns tell the same as each: the sum of its residuals' squared correlations. Columns by splits."""
    residuals = torch.stack([(c.scores - m) * c.seen * trains for c, m in zip(columns, usual, strict=True)], 1)
    gram = residuals @ residuals.mT + torch.eye(len(columns), device=trains.device)
    squares = gram.diagonal(dim1=1, dim2=2)
    return (gram.square() / squares[:, None] / squares[..., None]).sum(2).T


def _shape(moments: Tensor, noise: Tensor) -> Tensor:
    """Mean, log standard deviation, skewness and excess kurtosis, from the first four moments of the means."""
    a, b, c, d = moments.unbind(-1)
    variance = (b - a * a).clamp(min=0) + noise
    third, fourth = c - 3 * a * b + 2 * a**3, d - 4 * a * c - 3 * b * b + 12 * a * a * b - 6 * a**4
    return torch.stack([a, variance.log() / 2, third / variance**1.5, fourth / variance**2])


def foresight(columns: Sequence[Binned], usual: Sequence[Tensor], words: Words, seed: int) -> Tensor:
    """Columns by 4 by splits by words. `usual` is each column's expected score given the tree, splits by words."""
    noise = torch.stack([residual_variance(c, m, words.trains) for c, m in zip(columns, usual, strict=True)])
    precision = 1 / (noise[..., None] * _overlap(columns, usual, words.trains)[..., None, None])
    observed = [torch.stack([column.scores, column.seen.float()], 1) for column in columns]
    shapes = words.trains.new_zeros(len(columns), 4, *words.trains.shape)
    groups = words.tensor(words.groups)

    def fit(index: int, candidates: Tensor) -> Tensor:
        """What `observed` is multiplied by to give a candidate's log likelihood: splits by 2 by candidates."""
        means = usual[index].gather(1, candidates)
        return precision[index] * torch.stack([means, -means.square() / 2], 1)

    for reach, alike in _places(words, seed):
        trains, order = words.trains[:, alike].sort(dim=1, descending=True, stable=True)
        unusable, candidates = trains[:, None, :_MOST_CANDIDATES] == 0, alike[order[:, :_MOST_CANDIDATES]]
        earlier = list(product(range(len(columns)), range(1, reach + 1)))
        fits = [fit(index, candidates - lag) for index, lag in earlier]
        for here in alike.split(_WORDS_AT_ONCE):
            excluded = unusable | (groups[candidates][:, None] == groups[here, None])
            log_weights = -1e6 * excluded
            if earlier:
                log_weights += torch.cat([observed[index][here - lag] for index, lag in earlier], 1) @ torch.cat(
                    fits, 1
                )
            for index, means in enumerate(usual):
                # Without the floor, small weights become subnormal numbers, which are many times slower.
                weights = (log_weights - log_weights.amax(2, keepdim=True)).clamp_(min=-40).softmax(2)
                moments = weights @ means.gather(1, candidates)[..., None].expand(-1, -1, 4).cumprod(2)
                shapes[index][..., here] = _shape(moments, noise[index]) * (log_weights.amax(2) > -5e5)
                if index + 1 < len(columns):
                    log_weights += observed[index][here] @ fit(index, candidates)
    return shapes.mul_(_UNIT)


def _places(words: Words, seed: int) -> Iterator[tuple[int, Tensor]]:
    """Words that stand alike in their sentences, in random order, and how many words before them count."""
    before = np.minimum(words.positions.before, _WORDS_BEFORE)
    place, generator = crossed(before, np.minimum(words.positions.after, _WORDS_AFTER)), np.random.default_rng(seed)
    for number in np.flatnonzero(np.bincount(place) >= _FEWEST_CANDIDATES):
        alike = generator.permutation(np.flatnonzero(place == number))
        yield int(before[alike[0]]), words.tensor(alike)
