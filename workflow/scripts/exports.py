"""Write a corpus's flat tables."""

from pathlib import Path

from prosyntax.analysis.design import Design
from prosyntax.analysis.study import Study
from prosyntax.dataset.covariates import metadata_of
from prosyntax.files.flat_csv import write_flat_csv
from prosyntax.files.tables import read_table
from prosyntax.provenance.job import run
from prosyntax.report.flat_tables import KEPT_COLUMNS, FlatTables


def main(design: Design, kept: Path, word_table: Path, manifests: list[Path], sentences: Path, words: Path) -> None:
    table = read_table(kept, KEPT_COLUMNS)
    flat = FlatTables(Study(design), table, read_table(word_table), metadata_of(table, manifests))
    write_flat_csv(flat.sentences(), sentences)
    write_flat_csv(flat.words(), words)


run(main)
