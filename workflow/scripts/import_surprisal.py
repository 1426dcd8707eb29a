"""Import one condition's surprisals."""

from prosyntax.corpora.imported import Imported
from prosyntax.pipeline.job import running
from prosyntax.tables import write_table

with running() as job:
    write_table(Imported(str(job.input("table"))).surprisal(job.wildcards["condition"]), job.output("surprisal"))
