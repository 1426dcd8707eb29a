"""Read a training job's files into a problem."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from prosyntax.errors import InputError
from prosyntax.estimators.problem import Problem, Text, WordValues, lexical_values, split_fold, thinned
from prosyntax.estimators.targets import targets_of
from prosyntax.files.ragged import flat
from prosyntax.files.tables import read_table
from prosyntax.training.split import Split


def _split(folds: pa.Table, fold: int, seed: int) -> Split:
    return split_fold(folds["group"].to_numpy(), folds["fold"].to_numpy(), fold, seed)


def _mean_training_size(path: Path, seed: int) -> float:
    folds = read_table(path)
    return float(np.mean([len(_split(folds, fold, seed).training) for fold in folds["fold"].unique().to_pylist()]))


def _require_variation(name: str, feature: pa.Table) -> None:
    """A feature that never varies was not measured, and its estimate of zero would pass for a finding."""
    columns = [flat(column) for column in feature.columns[1:]]
    if not any(np.fmin.reduce(values) < np.fmax.reduce(values) for values in columns):
        cause = " Does each word end where the next starts?" * name.endswith("pause")
        raise InputError(f"No two words differ in {name}.{cause} Mend the corpus, or take {name} out of `conditions`.")


def load_problem(files: Mapping[str, Sequence[Path]], settings: Mapping[str, Any]) -> tuple[Problem, pa.Table]:
    """The problem, and the FOLDS rows of its test sentences.

    `files` has `folds` and `structure`, and where the condition needs them `features`, `lexical`,
    `words`, `states` and `encoder`. `peers` are the folds of corpora to match in training size.
    """
    folds = read_table(files["folds"][0])

    def aligned(path: Path) -> pa.Table:
        table = read_table(path)
        if not table["sentence_id"].equals(folds["sentence_id"]):
            raise InputError(f"{path} does not list the sentences of {files['folds'][0]}; delete it and run again.")
        return table

    def first(name: str) -> Path | None:
        return next(iter(files.get(name, ())), None)

    seed = settings["split_seed"]
    split = _split(folds, settings["fold"], seed)
    sizes = [_mean_training_size(path, seed) for path in files.get("peers", ())]
    share = min([settings["training_share"], *(size / len(split.training) for size in sizes)])
    features = [aligned(path) for path in files.get("features", ())]
    for path, table in zip(files.get("features", ()), features, strict=True):
        _require_variation(path.stem, table)
    words = first("words")
    problem = Problem(
        targets_of(aligned(files["structure"][0])),
        thinned(split, share, seed),
        counts_words=settings["context"] != "none",
        text=Text(aligned(words)["words"], first("states")) if words else None,
        prosody=[WordValues(flat(t[name]), name.partition(":")[0]) for t in features for name in t.column_names[1:]],
        encoder=first("encoder"),
    )
    if lexical := first("lexical"):
        problem = replace(problem, lexical=lexical_values(aligned(lexical), folds["group"].to_numpy(), problem))
    return problem, folds.take(split.test)
