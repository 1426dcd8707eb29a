"""Write the report."""

from prosyntax.report.page import report_page

from prosyntax.pipeline.job import running

with running() as job:
    job.output("page").write_text(report_page(job.inputs), encoding="utf-8")
