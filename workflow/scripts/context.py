"""Write the words for a text or lexical condition."""

from prosyntax.features.contexts import context_table
from prosyntax.pipeline.job import running
from prosyntax.tables import read_table, write_table

with running() as job:
    kept = read_table(job.input("kept"), ["sentence_id", "words", "starts", "ends", "syllables"])
    write_table(context_table(job.wildcards["context"], kept), job.output("context"))
