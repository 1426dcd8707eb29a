"""The three parts of the data."""

from dataclasses import dataclass

from prosyntax.files.ragged import Ints


@dataclass(frozen=True)
class Split:
    """Sentence numbers. Nothing that is fitted or chosen may depend on `test`."""

    training: Ints
    validation: Ints
    test: Ints
