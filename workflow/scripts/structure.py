"""Linearise the trees in one way."""

from prosyntax.dataset.export import structure_table
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import running

with running() as job:
    kept = read_table(job.input("kept"), ["sentence_id", "symbols", "advance"])
    write_table(structure_table(job.wildcards["structure"], kept), job.output("structure"))
