"""Join the folds' scores."""

from pathlib import Path

from prosyntax.estimators.collect import collect
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import run


def main(scores: list[Path], folds: Path, surprisal: Path) -> None:
    write_table(collect(list(map(read_table, scores)), read_table(folds)), surprisal)


run(main)
