"""Estimate the information in many generated corpora of one size."""

from itertools import product
from pathlib import Path
from typing import Any

from pydantic import ImportString

from prosyntax.analysis.calibration import TRIAL_COLUMNS
from prosyntax.analysis.trials import trial
from prosyntax.corpora.synthetic import Synthetic
from prosyntax.files.spreadsheets import write_csv
from prosyntax.provenance.job import run


def main(
    corpus: str,
    size: int,
    estimators: dict[str, ImportString[Any]],
    source: Synthetic,
    features: list[str],
    seeds: int,
    table: Path,
) -> None:
    rows = []
    for estimator, feature, seed in product(estimators, features, range(source.seed, source.seed + seeds)):
        found = trial(estimators[estimator], source.model_copy(update={"sentences": size, "seed": seed}), feature)
        rows.append(found | {"corpus": corpus, "estimator": estimator, "n": size, "seed": seed})
    write_csv(rows, TRIAL_COLUMNS, table)


run(main)
