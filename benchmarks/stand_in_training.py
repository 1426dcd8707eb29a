"""A copy of the workflow, and training scripts for it that train nothing.

They write random scores in the real format, so that the later stages can be timed at any size.
"""

import shutil
from pathlib import Path

REPOSITORY = Path(__file__).parents[1]
_BASE = """
from prosyntax.provenance.job import running

with running() as job:
    job.output("weights").touch()
"""
_TRAIN = """
import numpy as np
import pyarrow as pa

from prosyntax.estimators.collect import labelled
from prosyntax.provenance.job import running
from prosyntax.files.ragged import list_lengths, per_sentence
from prosyntax.files.tables import read_table, write_table

with running() as job:
    folds = read_table(job.input("folds"))
    held = np.flatnonzero(folds["fold"].to_numpy() == job.settings["fold"])
    lengths = list_lengths(read_table(job.input("structure"), ["advance"])["advance"])[held]
    nats = np.random.default_rng(int(job.key, 16)).random(lengths.sum(), np.float32) / (1 + len(job.inputs["features"]))
    columns = {name: np.zeros(len(held)) for name in ("illegal", "ill_formed", "inflation")}
    columns |= {"nats": np.add.reduceat(nats, np.cumsum(lengths) - lengths, dtype=float), "steps": 1.0 * lengths}
    scores = pa.table(columns | {"symbol_nats": per_sentence(nats, lengths)})
    job.facts = {"curve": [2, 1, 1], "converged": True}
    write_table(labelled(scores, folds.take(held), job.settings["repeat"], True), job.output("scores"))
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
