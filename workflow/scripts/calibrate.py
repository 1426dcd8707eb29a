"""Judge the calibration corpora's estimates."""

from prosyntax.analysis.calibration import COLUMNS, calibration
from prosyntax.analysis.study import Study
from prosyntax.files.spreadsheets import read_csv, write_csv
from prosyntax.provenance.job import running
from prosyntax.report.summary import calibration_summary

with running() as job:
    write_csv(calibration(Study(job.settings)), COLUMNS.split(), job.output("table"))
    job.output("summary").write_text(calibration_summary(read_csv(job.output("table"))))
