"""Write the detected events as TextGrids."""

from prosyntax.events.textgrids import write_textgrids
from prosyntax.pipeline.job import running
from prosyntax.tables import read_table, with_columns_of

with running() as job:
    kept = read_table(job.input("kept"), ["sentence_id", "utterance", "words", "starts", "ends"])
    write_textgrids(with_columns_of(kept, job.inputs["posteriors"]), job.output("folder"))
