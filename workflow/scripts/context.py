"""Write the words for a text or lexical condition."""

from prosyntax.estimators.contexts import context_table
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import running

with running() as job:
    kept = read_table(job.input("kept"), ["sentence_id", "words", "starts", "ends", "syllables"])
    write_table(context_table(job.wildcards["context"], kept), job.output("context"))
