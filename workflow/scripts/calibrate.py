"""Judge the calibration corpora's estimates."""

from collections.abc import Sequence
from pathlib import Path

from prosyntax.analysis.calibration import COLUMNS, decoder_calibration, trial_calibration
from prosyntax.analysis.design import Design
from prosyntax.analysis.study import Study
from prosyntax.files.spreadsheets import read_csv, write_csv
from prosyntax.provenance.job import run
from prosyntax.report.summary import calibration_summary


def main(design: Design, table: Path, summary: Path, trials: Sequence[Path] = ()) -> None:
    rows = trial_calibration(row for path in trials for row in read_csv(path)) + decoder_calibration(Study(design))
    write_csv(rows, COLUMNS.split(), table)
    summary.write_text(calibration_summary(read_csv(table)))


run(main)
