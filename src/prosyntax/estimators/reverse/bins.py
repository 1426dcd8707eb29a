"""A feature's columns as ordered bins, so that their units, skew, ties and outliers do not matter."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from scipy import special
from torch import Tensor

from prosyntax.files.ragged import Floats, Ints

_CUTS = np.linspace(-2.5, 2.5, 21)
"""Even steps in normal scores keep the tails, where phrase ends lie, as finely as the middle."""
_HURDLE_SHARE = 0.3


def normal_scores(values: Floats) -> Floats:
    """The normal quantile of each value's middle rank; NaN where it is missing."""
    seen = ~np.isnan(values)
    _, rank, counts = np.unique(values[seen], return_inverse=True, return_counts=True)
    scores = np.full(len(values), np.nan)
    scores[seen] = special.ndtri((np.cumsum(counts) - counts / 2) / counts.sum())[rank]
    return scores


def bin_numbers(values: Floats) -> Ints:
    """Bins from 0 up, none of them empty; -1 where the value is missing."""
    seen = ~np.isnan(values)
    bins = np.full(len(values), -1)
    bins[seen] = np.unique(np.searchsorted(_CUTS, normal_scores(values)[seen]), return_inverse=True)[1]
    return bins


def _hurdle(values: Floats) -> list[Floats]:
    """If many words share a value, as pauses share zero: whether a word differs from it, and its value if so."""
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if len(distinct) < 3 or counts.max() < _HURDLE_SHARE * counts.sum():
        return [values]
    common = values == distinct[counts.argmax()]
    return [np.where(np.isnan(values), np.nan, ~common), np.where(common, np.nan, values)]


@dataclass(frozen=True)
class Binned:
    """Each word's `bin`, which is 0 where not `seen`, and each bin's mean normal score."""

    bin: Tensor
    seen: Tensor
    centres: Tensor

    @cached_property
    def scores(self) -> Tensor:
        """The centre of each word's bin; 0 where it is missing."""
        return self.centres[self.bin] * self.seen

    @cached_property
    def levels(self) -> Ints:
        """The bin as a fact, with 0 for a missing value."""
        return ((self.bin + 1) * self.seen).cpu().numpy()


def binned_columns(values: Floats, device: torch.device) -> list[Binned]:
    """The columns that vary. Their bins depend on which values there are, not on which word has which."""
    columns = []
    for bins in (bin_numbers(part) for column in values.T for part in _hurdle(column)):
        if bins.max() > 0:
            seen = bins >= 0
            shares = np.bincount(bins[seen]) / seen.sum()
            density = np.exp(-(special.ndtri(shares.cumsum()[:-1]) ** 2) / 2) / np.sqrt(2 * np.pi)
            centres = (-np.diff(density, prepend=0, append=0) / shares).astype(np.float32)
            columns.append(Binned(*(torch.from_numpy(x).to(device) for x in (bins * seen, seen, centres))))
    return columns
