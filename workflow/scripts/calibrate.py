"""Judge the calibration corpora's estimates."""

from pathlib import Path

from prosyntax.analysis.calibration import COLUMNS, calibration
from prosyntax.analysis.design import Design
from prosyntax.analysis.study import Study
from prosyntax.files.spreadsheets import read_csv, write_csv
from prosyntax.provenance.job import run
from prosyntax.report.summary import calibration_summary


def main(design: Design, table: Path, summary: Path) -> None:
    write_csv(calibration(Study(design)), COLUMNS.split(), table)
    summary.write_text(calibration_summary(read_csv(table)))


run(main)
