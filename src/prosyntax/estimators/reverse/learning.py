"""From what two fitted models score to what they would score with unlimited data.

A fitted model does worse than the true distribution on held-out words, and better on its training words. With
well-judged shrinkage both differences are half of the gap between the two scores, to first order. Effects that
are too small to be fitted at all cost more; effects that were fitted by chance cost less. So the share of the
gap that is added back is 1/4 + held-out information / gap, kept between 1/4 and 3/4.

The standard error of this has four parts. Their sizes were set by simulation, and benchmarks/accuracy.py checks them.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from prosyntax.files.ragged import Floats

_SHARE_ERROR, _AT_WORDS, _MOST_SHARE_ERROR = 0.5, 15_000, 0.7
"""That of the share, at so many words. It falls as their cube root, as the small effects of real speech come in."""
_FORM_ERROR = 0.03
"""That of the models' form (bins, missing facts, a loose baseline), as a share of the information."""
_RARE_ERROR = 0.3
"""What is not known of a rare word hides the tree's effect on it. This is the error in those words' information."""
_CHANCE_ERROR = 0.8
"""That of effects fitted by chance, in roots of the two models' own gaps."""


@dataclass(frozen=True)
class Information:
    """Nats for each word; 0 for a word without a value.

    `nats` is the pointwise information, and `held_out` is that before the cost of learning is added back.
    `error` is each word's equal share of the standard error that learning leaves. Sum and average it exactly
    as `nats`; the square of the result is a variance to add to that of sampling, with many degrees of freedom.
    """

    nats: Floats
    held_out: Floats
    error: Floats


class Scores(NamedTuple):
    """A model's log probabilities, columns by words: in the split that tests a word, and in those that train on it."""

    held_out: Floats
    in_training: Floats

    @property
    def gap(self) -> Floats:
        return self.in_training - self.held_out


def corrected(with_tree: Scores, without: Scores, has_value: NDArray[np.bool_], rare_share: float) -> Information:
    """Each column is corrected by itself, so that a column of noise adds nothing to another's information."""
    held_out, gap = with_tree.held_out - without.held_out, with_tree.gap - without.gap
    gaps = np.abs(gap.sum(1))
    shares = np.clip(0.25 + held_out.sum(1) / np.maximum(gaps, 1e-9), 0.25, 0.75)
    nats = held_out.sum(0) + shares @ gap
    errors = [
        gaps.sum() * min(_MOST_SHARE_ERROR, _SHARE_ERROR * (_AT_WORDS / has_value.sum()) ** (1 / 3)),
        _FORM_ERROR * nats.sum(),
        _RARE_ERROR * rare_share * nats.sum(),
        _CHANCE_ERROR * np.sqrt(abs(with_tree.gap.sum()) + abs(without.gap.sum())),
    ]
    return Information(nats, held_out.sum(0), has_value * np.linalg.norm(errors) / has_value.sum())
