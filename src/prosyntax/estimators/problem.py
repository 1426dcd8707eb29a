"""What an estimator is asked to learn: a structure, its inputs, and a split of the sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from prosyntax.dataset.folds import Folds
from prosyntax.estimators.targets import Targets
from prosyntax.files.ragged import Ints, flat, spans
from prosyntax.training.split import Split

_VALIDATION_SHARE = 0.08
_MOST_VALIDATION = 5000


@dataclass(frozen=True)
class WordValues:
    """One value per spoken word of the corpus, NaN where missing. See `Feature.encoding`."""

    values: NDArray[np.float64]
    encoding: str


@dataclass(frozen=True)
class Text:
    """Each sentence's words, and the file of a frozen encoder's states for them, if one is used."""

    words: pa.ChunkedArray
    states: Path | None = None


@dataclass(frozen=True)
class Problem:
    """`counts_words` is false only for the condition `none`, which is given nothing at all."""

    targets: Targets
    split: Split
    counts_words: bool = True
    lexical: Sequence[WordValues] = ()
    text: Text | None = None
    prosody: Sequence[WordValues] = ()
    encoder: Path | None = None
    """The folder of a pretrained model that is to be trained further."""
    is_base: bool = False
    """Whether this is the first stage of nested models, which is never scored."""

    def words_of(self, sentences: Ints) -> Ints:
        """The positions of these sentences' words among all the corpus's words."""
        return spans(self.targets.word_starts[sentences], self.targets.n_words[sentences])


def split_fold(folds: Folds, fold: int, seed: int) -> list[Split]:
    """The splits that test one fold. Whole groups or texts of the other folds are set aside to validate."""
    splits = []
    for rest, test in folds.held_out(fold):
        sizes = np.bincount(folds.unit[rest])
        order = np.random.default_rng([seed, fold]).permutation(np.flatnonzero(sizes))
        wanted = min(_VALIDATION_SHARE * len(rest), _MOST_VALIDATION)
        count = 1 + np.abs(np.cumsum(sizes[order])[:-1] - wanted).argmin()
        validates = np.isin(folds.unit[rest], order[:count])
        splits.append(Split(rest[~validates], rest[validates], test, folds.text))
    return splits


def thinned(split: Split, share: float, seed: int) -> Split:
    """Keep a share of the training sentences, or of a script's texts. A smaller share is part of a larger one."""
    units = split.training if split.texts is None else split.texts[split.training]
    shuffled = np.random.default_rng(seed).permutation(np.unique(units))
    return replace(split, training=split.training[np.isin(units, shuffled[: max(1, round(share * len(shuffled)))])])


def lexical_values(lexicon: Mapping[str, Any], groups: Ints, problem: Problem) -> list[WordValues]:
    """Each word's syllable count, and its type's mean duration per syllable in the training set.

    A training word's mean leaves out its own group, as a test word's does. Otherwise a rare word's
    mean would be its own duration. A type that no other group says has no mean.
    """
    types, duration = flat(lexicon["word_type"]), flat(lexicon["duration"])
    trains = np.zeros(len(types))
    trains[problem.words_of(problem.split.training)] = 1
    group_of_word = np.repeat(groups.astype(np.int64), problem.targets.n_words)
    own = np.unique(types * (int(groups.max()) + 1) + group_of_word, return_inverse=True)[1]

    def elsewhere(weights: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(np.bincount(types, weights)[types] - np.bincount(own, weights)[own], np.float64)

    counts = elsewhere(trains)
    mean = np.divide(elsewhere(trains * duration), counts, out=np.full(len(types), np.nan), where=counts > 0)
    return [WordValues(flat(lexicon["syllables"]).astype(np.float64), "z"), WordValues(mean, "ms")]
