"""Sum a structure's probability over all the ways in which it can line up with the words.

A structure does not say where spoken words begin: "do n't" is two terminals and one word, and
`brackets` has no terminals at all. The decoder is trained on the true line-up, but that would give
away spelling, so a score is p(S) = sum over line-ups A of p(S, A), by the forward algorithm.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from prosyntax.estimators.targets import Targets
from prosyntax.files.ragged import Ints, spans, starts_of


@dataclass(frozen=True)
class Lattice:
    """One state per symbol and number of words begun before it, for some sentences.

    Only states through which the whole sentence can be written are listed.
    """

    lengths: Ints
    fewest: Ints
    """Per symbol, the smallest number of words begun before it."""
    widths: Ints
    """Per symbol, the number of states."""

    @property
    def symbol_of_state(self) -> Ints:
        return np.repeat(np.arange(len(self.widths)), self.widths)

    @property
    def words_begun(self) -> Ints:
        return spans(self.fewest, self.widths)

    def surprisal(self, log_probability: NDArray[np.float64]) -> NDArray[np.float64]:
        """Each symbol's share of -log p(S), given log p(its symbol, advance) for every state."""
        first_state, begun = starts_of(self.widths), self.words_begun
        starts = starts_of(self.lengths)
        forward = np.zeros(len(begun))
        forward[first_state[starts]] = 1
        nats = np.zeros(len(self.widths))
        advances = np.arange(log_probability.shape[1])
        for position in range(self.lengths.max()):
            running = self.lengths > position
            symbols = starts[running] + position
            states = spans(first_state[symbols], self.widths[symbols])
            owner = np.repeat(np.arange(len(symbols)), self.widths[symbols])
            flow = forward[states, None] * np.exp(log_probability[states])
            # The mask lets a last symbol take only the words that remain, so all its flow counts.
            going_on = (self.lengths[running] > position + 1)[owner, None]
            following = np.minimum(symbols + 1, len(nats) - 1)[owner, None]
            offset = begun[states, None] + advances - self.fewest[following]
            arrives = going_on & (offset >= 0) & (offset < self.widths[following])
            total = np.bincount(owner, (flow * (arrives | ~going_on)).sum(axis=1))
            nats[symbols] = -np.log(total)
            np.add.at(forward, (first_state[following] + offset)[arrives], (flow / total[owner, None])[arrives])
        return nats


def build_lattice(targets: Targets, sentences: Ints, action_index: Ints) -> Lattice:
    """The states that can be reached from a sentence's start and can still reach its end."""
    lengths = targets.lengths[sentences]
    exists = action_index >= 0
    symbols = targets.symbols[targets.steps(sentences)]
    least = exists.argmax(axis=1)[symbols]
    most = (exists.shape[1] - 1 - exists[:, ::-1].argmax(axis=1))[symbols]
    most[starts_of(lengths)] = 0
    n_words = np.repeat(targets.n_words[sentences] * (exists.shape[1] > 1), lengths)

    def before_and_from(advance: Ints) -> tuple[Ints, Ints]:
        before = starts_of(advance) - np.repeat(starts_of(advance)[starts_of(lengths)], lengths)
        return before, np.repeat(np.add.reduceat(advance, starts_of(lengths)), lengths) - before

    (least_before, least_from), (most_before, most_from) = before_and_from(least), before_and_from(most)
    fewest = np.maximum(least_before, n_words - most_from)
    return Lattice(lengths, fewest, np.minimum(most_before, n_words - least_from) - fewest + 1)
