"""Draw one figure."""

from prosyntax.provenance.job import running
from prosyntax.report.cells import read_tables
from prosyntax.report.figures import write_figure

with running() as job:
    files = [job.output("pdf"), job.output("png")]
    write_figure(job.wildcards["figure"], read_tables(job.inputs["tables"]), files, job.settings["dpi"])
