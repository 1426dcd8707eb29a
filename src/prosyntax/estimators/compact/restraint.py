"""How hard to hold the network and its prosody back while training, where there are few sentences.

A decoder that can tell training sentences apart by their noise learns less about trees. That makes
a useless feature look harmful, and scaling it down afterwards does not undo the damage.
"""

from dataclasses import dataclass

_ENOUGH_PER_INPUT = 7500
_JITTER, _JITTER_SENTENCES = 0.33, 600
_FIRST_WITHHELD, _MOST_WITHHELD = 0.2, 0.95
_MOST_DROPOUT, _DROPOUT_SENTENCES = 0.4, 2000


@dataclass(frozen=True)
class Restraint:
    n_training: int
    n_inputs: int

    @property
    def scarcity(self) -> float:
        """From 1 with no data to 0 with enough, when nothing is held back."""
        return max(0, 1 - self.n_training / (_ENOUGH_PER_INPUT * self.n_inputs))

    @property
    def gain(self) -> float:
        """Keeps the inputs' joint size that of one."""
        return self.n_inputs**-0.5

    @property
    def jitter(self) -> float:
        return _JITTER * self.n_inputs**0.25 * self.scarcity * min(1, _JITTER_SENTENCES / self.n_training) ** 0.5

    def dropout(self, usual: float) -> float:
        """A baseline that overfits is improved by any noise, and noisy prosody would get the credit."""
        return max(usual, _MOST_DROPOUT * (1 - self.n_training / _DROPOUT_SENTENCES)) if usual else 0

    def withheld_share(self, best_scale: float | None) -> float:
        """Of the next epoch's batches: the less that validation wants of the prosody so far, the more."""
        return self.scarcity * (_FIRST_WITHHELD if best_scale is None else _MOST_WITHHELD * (1 - best_scale))
