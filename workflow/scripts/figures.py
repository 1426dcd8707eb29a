"""Draw the figures."""

from pathlib import Path

from prosyntax.provenance.job import run
from prosyntax.report.cells import read_tables
from prosyntax.report.figures.writing import write_figure


def main(names: list[str], tables: list[Path], dpi: int, pdf: list[Path], png: list[Path]) -> None:
    cells = read_tables(tables)
    for name, files in zip(names, zip(pdf, png, strict=True), strict=True):
        write_figure(name, cells, files, dpi)


run(main)
