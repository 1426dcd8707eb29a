"""Batches for the compact network: sentences packed end to end, and assembled on the device."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from prosyntax.estimators.history import COUNT_CLASS, N_COUNT_CLASSES, describe
from prosyntax.estimators.targets import Targets
from prosyntax.estimators.wellformed import Actions
from prosyntax.files.ragged import Ints, starts_of

GAP = 2
"""Empty slots after each sentence's words: one for its end, and as many as a convolution reaches."""
IGNORED = -1
_ROUND_TO = 64


@dataclass(frozen=True)
class Slots:
    """A row of word slots: `word` is each one's place in the corpus, and is 0 in gaps."""

    sentences: Tensor
    word: Tensor
    filled: Tensor
    edges: Tensor
    """Two columns that mark each sentence's first and last word."""


@dataclass(frozen=True)
class States:
    """Decoder states: a symbol's place in the corpus, with a number of words begun before it."""

    facts: Tensor
    mask: Tensor
    """A row of the table of allowed actions."""
    next_slot: Tensor
    phrase_slot: Tensor
    """The slot at which the innermost open phrase begins."""


def _owners(lengths: Tensor, capacity: int) -> tuple[Tensor, Tensor, Tensor]:
    """For each of `capacity` places: its sequence, its position in it, and whether it is in one."""
    ends = lengths.cumsum(0)
    place = torch.arange(capacity, device=lengths.device)
    owner = torch.searchsorted(ends, place, right=True).clamp(max=len(lengths) - 1)
    real = place < ends[-1]
    return owner, (place - (ends - lengths)[owner]) * real, real


class Batcher:
    """Keeps a corpus on the device. Sentence -1 is empty, and pads a batch to a fixed size.

    No shape depends on the data, only on the capacities, so the work can be recorded in a graph.
    """

    def __init__(self, targets: Targets, actions: Actions, device: torch.device) -> None:
        history = describe(targets)
        self.counts_words = actions.index.shape[1] > 1
        advance = targets.advance.astype(np.int64) * self.counts_words
        begun = starts_of(advance) - np.repeat(targets.word_starts * self.counts_words, targets.lengths)
        self.targets = targets
        self.n_remaining = actions.allowed.shape[1]
        self.count_offset = history.n_values
        self.n_values = history.n_values + 2 * N_COUNT_CLASSES
        self.n_facts = history.facts.shape[1] + 2

        def on_device(array: np.ndarray) -> Tensor:
            return torch.from_numpy(array).to(device)

        self.facts, self.situation, self.width = map(on_device, (history.facts, history.situation, history.width))
        self.begun = on_device(begun.astype(np.int16))
        self.action = on_device(actions.index.astype(np.int16)[targets.symbols, advance])
        self.count_class = on_device(COUNT_CLASS)
        self.starts, self.lengths, self.word_starts, self.n_words = (
            on_device(np.append(array, 0))
            for array in (targets.starts, targets.lengths, targets.word_starts, targets.n_words)
        )

    def capacities(self, sentences: Ints) -> tuple[int, int]:
        """Room for the sentences' symbols and slots, rounded so that few shapes occur."""
        symbols = int(self.targets.lengths[sentences].sum())
        slots = int((self.targets.n_words[sentences] + GAP).sum())
        return symbols + -symbols % _ROUND_TO, slots + -slots % _ROUND_TO

    def slots(self, sentences: Tensor, capacity: int) -> Slots:
        n_words = self.n_words[sentences]
        owner, position, real = _owners((n_words + GAP) * (sentences >= 0), capacity)
        filled = real & (position < n_words[owner])
        edges = torch.stack([position == 0, position == n_words[owner] - 1], dim=1)
        return Slots(sentences, (self.word_starts[sentences][owner] + position) * filled, filled, edges)

    def states(self, sentences: Tensor, owner: Tensor, symbol: Tensor, begun: Tensor) -> States:
        """`owner` indexes `sentences`, and `symbol` the corpus's symbols."""
        n_words = self.n_words[sentences]
        remaining = (n_words[owner] - begun) * self.counts_words
        counts = self.count_class[torch.stack([remaining, begun], dim=1).clamp(max=len(COUNT_CLASS) - 1)]
        counts[:, 1] += N_COUNT_CLASSES
        next_slot = ((n_words + GAP).cumsum(0) - n_words - GAP)[owner] + begun
        return States(
            facts=torch.cat([self.facts.index_select(0, symbol).long(), counts + self.count_offset], dim=1),
            mask=self.situation[symbol].long() * self.n_remaining + remaining.clamp(max=self.n_remaining - 1),
            next_slot=next_slot,
            phrase_slot=next_slot - torch.minimum(self.width[symbol].long(), begun),
        )

    def true_path(self, sentences: Tensor, capacity: int) -> tuple[States, Tensor]:
        """The states along each sentence's true line-up with its words, and the actions taken."""
        owner, position, real = _owners(self.lengths[sentences], capacity)
        owner = owner * real
        symbol = self.starts[sentences][owner] + position
        states = self.states(sentences, owner, symbol, self.begun[symbol].long())
        return states, self.action[symbol].long().masked_fill(~real, IGNORED)
