"""A copy of the workflow, and training scripts for it that train nothing.

They write random scores in the real format, so that the later stages can be timed at any size.
"""

import shutil
from pathlib import Path

REPOSITORY = Path(__file__).parents[1]
_BASE = """
from pathlib import Path

from prosyntax.provenance.job import run


def main(weights: Path) -> None:
    weights.touch()


run(main)
"""
_TRAIN = """
from pathlib import Path

import numpy as np
import pyarrow as pa

from prosyntax.estimators.collect import labelled
from prosyntax.estimators.inputs import Evidence
from prosyntax.files.ragged import list_lengths, per_sentence
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import run


def main(given: Evidence, repeat: int, job_key: str, scores: Path) -> dict:
    folds = read_table(given.folds)
    held = np.flatnonzero(folds["fold"].to_numpy() == given.fold)
    lengths = list_lengths(read_table(given.trees, ["advance"])["advance"])[held]
    nats = np.random.default_rng(int(job_key, 16)).random(lengths.sum(), np.float32) / (1 + len(given.prosody))
    columns = {name: np.zeros(len(held)) for name in ("illegal", "ill_formed", "inflation")}
    columns |= {"nats": np.add.reduceat(nats, np.cumsum(lengths) - lengths, dtype=float), "steps": 1.0 * lengths}
    table = pa.table(columns | {"symbol_nats": per_sentence(nats, lengths)})
    write_table(labelled(table, folds.take(held), repeat, True), scores)
    return {"curve": [2, 1, 1], "converged": True}


run(main)
"""


def copy_workflow(folder: Path) -> Path:
    for name in ("config", "slurm", "src", "workflow"):
        shutil.copytree(REPOSITORY / name, folder / name, copy_function=shutil.copy)
    shutil.copy(REPOSITORY / "Snakefile", folder)
    return folder


def without_training(folder: Path) -> Path:
    scripts = copy_workflow(folder) / "workflow" / "scripts"
    (scripts / "train_base.py").write_text(_BASE)
    (scripts / "train.py").write_text(_TRAIN)
    return folder
