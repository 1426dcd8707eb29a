"""Write what the analyses need to know of each sentence."""

from prosyntax.dataset.export import covariate_table
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import running

with running() as job:
    kept = read_table(job.input("kept"), ["words", "symbols", "depth"])
    table = covariate_table(kept, read_table(job.input("folds")), job.settings["filled_pauses"])
    write_table(table, job.output("covariates"))
