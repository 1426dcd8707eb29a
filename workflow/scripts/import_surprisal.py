"""Import one condition's surprisals."""

from prosyntax.corpora.imported import Imported
from prosyntax.files.tables import write_table
from prosyntax.provenance.job import running

with running() as job:
    write_table(Imported(str(job.input("table"))).surprisal(job.wildcards["condition"]), job.output("surprisal"))
