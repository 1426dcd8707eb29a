"""Write the detected events as TextGrids."""

from prosyntax.files.tables import read_table, with_columns_of
from prosyntax.prosody.events.textgrids import write_textgrids
from prosyntax.provenance.job import running

with running() as job:
    kept = read_table(job.input("kept"), ["sentence_id", "utterance", "words", "starts", "ends"])
    write_textgrids(with_columns_of(kept, job.inputs["posteriors"]), job.output("folder"))
