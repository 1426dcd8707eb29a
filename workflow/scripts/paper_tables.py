"""Write the paper's tables."""

from pathlib import Path

from prosyntax.provenance.job import run
from prosyntax.report.cells import read_tables
from prosyntax.report.paper_tables import PAPER_TABLES, write_paper_table


def main(tables: list[Path], csv: list[Path], md: list[Path], tex: list[Path]) -> None:
    cells = read_tables(tables)
    for at, name in enumerate(PAPER_TABLES):
        write_paper_table(name, cells, csv[at], md[at], tex[at])


run(main)
