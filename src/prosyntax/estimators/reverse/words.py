"""The words of joined sentences: their places, their groups, and which splits train on them."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from prosyntax.estimators.reverse.additive import Term
from prosyntax.estimators.reverse.codes import Positions, crossed
from prosyntax.files.ragged import Ints


class Words:
    """`n_words`, `groups` and `halves` (0 or 1, by group) describe sentences; `trains` is splits by sentences."""

    def __init__(
        self, n_words: Ints, groups: Ints, halves: Ints, trains: NDArray[np.bool_], device: torch.device
    ) -> None:
        self.n_words, self.positions, self.device = n_words, Positions(n_words), device
        self.groups, self._halves = np.repeat(groups, n_words), np.repeat(halves, n_words)
        self.trains = self.tensor(np.repeat(trains, n_words, 1)).float()
        """Splits by words: 1 where the split trains on the word, else 0."""
        self._before = self.tensor(self.positions.before)

    def tensor(self, array: NDArray[np.generic]) -> Tensor:
        return torch.from_numpy(array).to(self.device)

    def term(self, levels: Ints, slope: Tensor | None = None, from_other_groups: bool = False) -> Term:
        own = self.tensor(crossed(levels, self.groups)) if from_other_groups else None
        return Term(self.tensor(2 * levels + self._halves), int(levels.max()) + 1, slope, own)

    def design(self, numbers: list[Tensor]) -> Tensor:
        """A constant and these numbers, as splits by columns by words."""
        return torch.stack([torch.ones_like(self.trains), *(x.expand_as(self.trains) for x in numbers)], 1)

    def earlier(self, values: Tensor, lag: int) -> Tensor:
        """The value so many words back; 0 before the sentence."""
        return values.roll(lag, -1) * (self._before >= lag)

    def sum_so_far(self, values: Tensor) -> Tensor:
        """Over the sentence's earlier words."""
        sums = self.earlier(values, 1).double().cumsum(-1)
        return (sums - sums[..., torch.arange(len(self._before), device=self.device) - self._before]).float()
