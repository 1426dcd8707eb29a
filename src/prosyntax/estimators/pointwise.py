"""From a rule's files to each sentence's and each word's information."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
from pydantic import ImportString

from prosyntax.config.conditions import PUNCTUATION, WORD
from prosyntax.config.limits import FEWEST_IN_GROUP
from prosyntax.dataset.folds import Folds
from prosyntax.estimators.controls import punctuation_control, word_control
from prosyntax.estimators.inputs import read_aligned, read_feature
from prosyntax.estimators.problem import thinned
from prosyntax.estimators.reverse.estimator import FOLDS
from prosyntax.estimators.reverse.givens import Control
from prosyntax.estimators.reverse.learning import Information
from prosyntax.estimators.targets import Targets, targets_of
from prosyntax.files.progress import progress
from prosyntax.files.ragged import Floats, Ints, encoded, per_sentence, spans
from prosyntax.files.tables import read_table
from prosyntax.training.split import Split


@dataclass(frozen=True)
class Sentences:
    """What a pointwise estimator sees of a corpus. `values` is words by columns."""

    targets: Targets
    values: Floats
    controls: Mapping[str, Control]
    folds: Folds


def measure(
    estimate: Callable[..., dict[str, Information]], corpus: Sentences, chosen: Ints, seed: int, share: float = 1
) -> pa.Table:
    """For each `given` in turn, a row for each chosen sentence, from models of the chosen sentences alone.

    `sentence` is its number in the corpus, and `unit` what was dealt whole into its `fold`. `error` is its share of
    the standard error that learning leaves.
    """
    targets, folds = corpus.targets.of(chosen), corpus.folds.dealt_again(FOLDS, seed, chosen)
    words = spans(corpus.targets.word_starts[chosen], targets.n_words)
    splits = [
        (thinned(Split(rest, rest[:0], test, folds.text), share, seed).training, test)
        for fold in np.unique(folds.fold)
        for rest, test in folds.held_out(fold)
    ]
    controls = {name: control.of(words) for name, control in corpus.controls.items()}
    return pa.concat_tables(
        pa.table(
            {
                "sentence": chosen,
                "given": pa.repeat(given, len(chosen)),
                "fold": folds.fold,
                "unit": folds.unit,
                "nats": np.add.reduceat(found.nats, targets.word_starts),
                "error": np.add.reduceat(found.error, targets.word_starts),
                "word_nats": per_sentence(found.nats.astype(np.float32), targets.n_words),
            }
        )
        for given, found in estimate(targets, corpus.values[words], controls, splits, folds.unit, seed).items()
    )


@dataclass(frozen=True)
class Question:
    """The inputs and params of the rules in reverse.smk. `control_values` are the features among the `controls`."""

    estimate: ImportString[Callable[..., dict[str, Information]]]
    trees: Path
    kept: Path
    folds: Path
    prosody: Sequence[Path]
    controls: Sequence[str]
    seed: int
    training_share: float = 1
    control_values: Sequence[Path] = ()

    @cached_property
    def sentences(self) -> pa.Table:
        return read_table(self.kept, ["sentence_id", "utterance", "speaker", "recording", "words", "syllables"])

    def _corpus(self) -> Sentences:
        ids = self.sentences["sentence_id"]
        controls = {
            path.stem: Control(numbers=[column.values for column in read_feature(path, ids)])
            for path in self.control_values
        }
        built_in = {WORD: word_control, PUNCTUATION: punctuation_control}
        return Sentences(
            targets_of(read_aligned(self.trees, ids)),
            np.column_stack([column.values for path in self.prosody for column in read_feature(path, ids)]),
            {name: controls.get(name) or built_in[name](self.sentences) for name in self.controls},
            Folds.of(read_aligned(self.folds, ids)),
        )

    def answer(self, groups: pa.ChunkedArray | None = None) -> pa.Table:
        """For the whole corpus, or for each of these groups that is large enough."""
        corpus, members = self._corpus(), [np.arange(len(self.sentences))]
        if groups is not None:
            named = np.flatnonzero(groups.is_valid())
            codes = encoded(groups.take(named))[0]
            members = np.split(named[np.argsort(codes, kind="stable")], np.cumsum(np.bincount(codes))[:-1])
            members = [own for own in members if len(own) >= FEWEST_IN_GROUP]
        tables = []
        for number, own in enumerate(members, start=1):
            tables.append(measure(self.estimate, corpus, own, self.seed, self.training_share))
            progress(f"fitted {number} of {len(members)}")
        table = (
            pa.concat_tables(tables)
            if tables
            else pa.table({"sentence": pa.array([], pa.int64()), "given": pa.array([], pa.string())})
        )
        return table.add_column(0, "sentence_id", self.sentences["sentence_id"].take(table["sentence"]))
