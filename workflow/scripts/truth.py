"""Compute a synthetic corpus's exact surprisals."""

from pathlib import Path
from typing import Any

from pydantic import ImportString

from prosyntax.corpora.synthetic import Synthetic
from prosyntax.estimators.truth import true_surprisal
from prosyntax.files.tables import read_table, write_table
from prosyntax.language.sentences import Filters
from prosyntax.provenance.job import run


def main(
    kept: Path,
    source: Synthetic,
    filters: Filters,
    final_pause: bool,
    structures: dict[str, ImportString[Any]],
    conditions: list[str],
    truth: Path,
) -> None:
    write_table(true_surprisal(read_table(kept), source, filters, final_pause, structures, conditions), truth)


run(main)
