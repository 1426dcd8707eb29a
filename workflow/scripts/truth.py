"""Compute a synthetic corpus's exact surprisals."""

from prosyntax.dataset.truth import true_surprisal
from prosyntax.pipeline.job import running
from prosyntax.tables import read_table, write_table

with running() as job:
    table = true_surprisal(
        read_table(job.input("kept")), job.settings, job.settings["structures"], job.settings["conditions"]
    )
    write_table(table, job.output("truth"))
