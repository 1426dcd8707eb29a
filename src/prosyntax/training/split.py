"""The three parts of the data."""

from dataclasses import dataclass

import numpy as np

from prosyntax.files.ragged import Ints


@dataclass(frozen=True)
class Split:
    """Sentence numbers. Nothing that is fitted or chosen may depend on `test`."""

    training: Ints
    validation: Ints
    test: Ints
    texts: Ints | None = None
    """Each sentence's text, if the speakers read a script."""

    @property
    def epoch_size(self) -> int:
        return len(self.training if self.texts is None else np.unique(self.texts[self.training]))

    def epoch(self, generator: np.random.Generator) -> Ints:
        """Of a script, one reading of each text. All its readings would be that many epochs of its tree."""
        if self.texts is None:
            return self.training
        shuffled = generator.permutation(self.training)
        return shuffled[np.unique(self.texts[shuffled], return_index=True)[1]]
