"""Join the folds' scores."""

from prosyntax.estimators.collect import collect
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import running

with running() as job:
    table = collect([read_table(path) for path in job.inputs["scores"]], read_table(job.input("folds")))
    write_table(table, job.output("surprisal"))
