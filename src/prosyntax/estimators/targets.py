"""The symbol sequences that estimators predict, as flat arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from prosyntax.files.ragged import Ints, flat, list_lengths, spans, starts_of

OPENING, CLOSING, TERMINAL = range(3)


@dataclass(frozen=True)
class Targets:
    """Every sentence's structure. `symbols` indexes `vocabulary`; `advance` counts words begun."""

    vocabulary: tuple[str, ...]
    symbols: NDArray[np.int16]
    advance: NDArray[np.int16]
    lengths: Ints

    @cached_property
    def starts(self) -> Ints:
        return starts_of(self.lengths)

    @cached_property
    def n_words(self) -> Ints:
        return np.add.reduceat(self.advance, self.starts, dtype=np.int64)

    @cached_property
    def word_starts(self) -> Ints:
        return starts_of(self.n_words)

    @cached_property
    def kinds(self) -> Ints:
        """OPENING, CLOSING or TERMINAL for each entry of the vocabulary."""
        return np.array([{"(": OPENING, ")": CLOSING}.get(s[0], TERMINAL) for s in self.vocabulary])

    def steps(self, sentences: Ints) -> Ints:
        """The positions in `symbols` of these sentences' symbols."""
        return spans(self.starts[sentences], self.lengths[sentences])

    def of(self, sentences: Ints) -> "Targets":
        steps = self.steps(sentences)
        return Targets(self.vocabulary, self.symbols[steps], self.advance[steps], self.lengths[sentences])


def targets_of(structure: pa.Table) -> Targets:
    """Targets from a STRUCTURE table."""
    chunks = [chunk.flatten().dictionary_encode() for chunk in structure["symbols"].chunks]
    vocabulary = sorted({symbol for chunk in chunks for symbol in chunk.dictionary.to_pylist()})
    codes = [
        np.searchsorted(vocabulary, chunk.dictionary.to_pylist()).astype(np.int16)[chunk.indices.to_numpy()]
        for chunk in chunks
    ]
    advance = structure["advance"]
    return Targets(tuple(vocabulary), np.concatenate(codes), flat(advance), list_lengths(advance))
