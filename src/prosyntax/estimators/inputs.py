"""Read a training job's files into problems."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from prosyntax.dataset.folds import Folds
from prosyntax.errors import InputError
from prosyntax.estimators.problem import Problem, Text, WordValues, lexical_values, split_fold, thinned
from prosyntax.estimators.targets import targets_of
from prosyntax.files.ragged import flat
from prosyntax.files.tables import read_table
from prosyntax.language.syllables import require_syllables


def read_aligned(path: Path, ids: pa.ChunkedArray) -> pa.Table:
    table = read_table(path)
    if not table["sentence_id"].equals(ids):
        raise InputError(f"{path} does not list the sentences of the folds; delete it and run again.")
    return table


def read_feature(path: Path, ids: pa.ChunkedArray) -> list[WordValues]:
    """A feature that never varies was not measured, and its estimate of zero would pass for a finding."""
    table = read_aligned(path, ids)
    columns = [WordValues(flat(table[name]), name.partition(":")[0]) for name in table.column_names[1:]]
    if path.stem == "duration":  # It is computed for the exports even where syllables cannot be counted.
        require_syllables(int(np.isnan(columns[0].values).sum()), len(columns[0].values))
    if not any(np.fmin.reduce(column.values) < np.fmax.reduce(column.values) for column in columns):
        name = path.stem
        cause = " Does each word end where the next starts?" if name.endswith("pause") else ""
        raise InputError(f"No two words differ in {name}.{cause} Mend the corpus, or take {name} out of `conditions`.")
    return columns


def _mean_training_size(path: Path, seed: int) -> float:
    folds = Folds.of(read_table(path))
    return float(np.mean([s.epoch_size for fold in np.unique(folds.fold) for s in split_fold(folds, fold, seed)]))


@dataclass(frozen=True)
class Evidence:
    """What a model is given: the inputs and params of a rule in train.smk.

    `peers` are the folds of corpora to match in training size.
    """

    trees: Path
    folds: Path
    fold: int
    seed: int
    training_share: float
    counts_words: bool
    prosody: Sequence[Path] = ()
    lexicon: Path | None = None
    words: Path | None = None
    states: Path | None = None
    encoder: Path | None = None
    peers: Sequence[Path] = ()

    def problems(self) -> tuple[list[Problem], pa.Table]:
        """The fold's problems, and the FOLDS rows of their test sentences."""
        table = read_table(self.folds)
        folds, ids = Folds.of(table), table["sentence_id"]
        targets = targets_of(read_aligned(self.trees, ids))
        text = Text(read_aligned(self.words, ids)["words"], self.states) if self.words else None
        prosody = [column for path in self.prosody for column in read_feature(path, ids)]
        sizes = [_mean_training_size(path, self.seed) for path in self.peers]
        problems = []
        for split in split_fold(folds, self.fold, self.seed):
            share = min([self.training_share, *(size / split.epoch_size for size in sizes)])
            problem = Problem(
                targets, thinned(split, share, self.seed), self.counts_words, (), text, prosody, self.encoder
            )
            if self.lexicon:
                problem = replace(problem, lexical=lexical_values(read_aligned(self.lexicon, ids), folds.unit, problem))
            problems.append(problem)
        return problems, table.take(np.concatenate([problem.split.test for problem in problems]))
