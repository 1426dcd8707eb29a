"""Compute a synthetic corpus's exact surprisals."""

from prosyntax.estimators.truth import true_surprisal
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import running

with running() as job:
    table = true_surprisal(
        read_table(job.input("kept")), job.settings, job.settings["structures"], job.settings["conditions"]
    )
    write_table(table, job.output("truth"))
