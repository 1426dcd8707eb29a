"""A structure as T5 tokens: one added token per bracket and label, then the end token."""

import numpy as np
from numpy.typing import NDArray

from prosyntax.estimators.history import describe
from prosyntax.estimators.targets import OPENING, Targets
from prosyntax.estimators.wellformed import actions_of
from prosyntax.files.ragged import Ints, spans, starts_of


class Spelling:
    """Spells "(NP" as two tokens, as the paper does. `first_id` is the first unused token."""

    def __init__(self, targets: Targets, first_id: int, end_id: int) -> None:
        self.targets = targets
        labelled = (targets.kinds == OPENING) & np.array([len(s) > 1 for s in targets.vocabulary])
        heads = [s[0] if two else s for s, two in zip(targets.vocabulary, labelled, strict=True)]
        labels = [s[1:] if two else s for s, two in zip(targets.vocabulary, labelled, strict=True)]
        names, codes = np.unique(heads + labels, return_inverse=True)
        self.labelled = labelled
        self.head, self.label = codes.reshape(2, -1)
        self.end = len(names)
        self.ids = np.append(first_id + np.arange(len(names)), end_id)
        """The model's id of each of the structure's tokens, the end token last."""
        self.lengths = np.add.reduceat(1 + labelled[targets.symbols], targets.starts, dtype=np.int64) + 1

    def tokens(self, sentences: Ints) -> tuple[Ints, Ints, NDArray[np.bool_]]:
        """The sentences' tokens, joined; the symbol that each belongs to; and which are labels.

        Symbols are numbered within these sentences, and an end token belongs to the last symbol.
        """
        symbols = self.targets.symbols[self.targets.steps(sentences)]
        counts = 1 + self.labelled[symbols]
        counts[np.cumsum(self.targets.lengths[sentences]) - 1] += 1
        owner = np.repeat(np.arange(len(symbols)), counts)
        second = spans(np.zeros_like(counts), counts) > 0
        tokens = np.where(second, self.label[symbols[owner]], self.head[symbols[owner]])
        tokens[starts_of(self.lengths[sentences]) + self.lengths[sentences] - 1] = self.end
        return tokens, owner, second & (tokens != self.end)

    def well_formed(self, sentences: Ints) -> NDArray[np.bool_]:
        """For each token of the sentences, which of the structure's tokens may stand in its place."""
        situations = describe(self.targets.of(sentences)).situation
        tokens, owner, is_label = self.tokens(sentences)
        symbols = actions_of(self.targets, count_words=False).allowed[situations[owner], 0]
        spelt = np.eye(self.end + 1, dtype=np.float32)
        allowed = np.where(is_label[:, None], (symbols & self.labelled) @ spelt[self.label], symbols @ spelt[self.head])
        allowed[tokens == self.end] = spelt[self.end]
        return np.asarray(allowed > 0)
