"""Write the summary of the run."""

from prosyntax.provenance.job import running
from prosyntax.report.cells import read_tables
from prosyntax.report.summary import summary

with running() as job:
    job.output("summary").write_text(summary(read_tables(job.inputs["tables"])), encoding="utf-8")
