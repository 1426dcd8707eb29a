"""Write the report."""

from prosyntax.provenance.job import running
from prosyntax.report.page import report_page

with running() as job:
    job.output("page").write_text(report_page(job.inputs), encoding="utf-8")
