"""Draw the figures."""

from pathlib import Path

from prosyntax.provenance.job import run
from prosyntax.report.cells import read_tables
from prosyntax.report.figures.writing import write_figures


def main(names: list[str], tables: list[Path], dpi: int, threads: int, pdf: list[Path], png: list[Path]) -> None:
    files = dict(zip(names, zip(pdf, png, strict=True), strict=True))
    write_figures(files, read_tables(tables), dpi, threads)


run(main)
