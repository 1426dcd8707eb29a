"""Write the flat table of imported scores."""

from pathlib import Path

from prosyntax.analysis.design import Design
from prosyntax.analysis.study import Study
from prosyntax.files.flat_csv import write_flat_csv
from prosyntax.provenance.job import run
from prosyntax.report.flat_tables import imported_sentences


def main(design: Design, sentences: Path) -> None:
    write_flat_csv(imported_sentences(Study(design)), sentences)


run(main)
