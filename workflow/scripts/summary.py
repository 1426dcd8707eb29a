"""Write the summary of the run."""

from pathlib import Path

from prosyntax.provenance.job import run
from prosyntax.report.cells import read_tables
from prosyntax.report.summary import summary


def main(tables: list[Path], text: Path) -> None:
    text.write_text(summary(read_tables(tables)), encoding="utf-8")


run(main)
