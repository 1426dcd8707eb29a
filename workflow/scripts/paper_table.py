"""Write one of the paper's tables."""

from prosyntax.provenance.job import running
from prosyntax.report.cells import read_tables
from prosyntax.report.paper_tables import write_paper_table

with running() as job:
    files = {suffix: job.output(suffix) for suffix in job.outputs}
    write_paper_table(job.wildcards["table"], read_tables(job.inputs["tables"]), files)
