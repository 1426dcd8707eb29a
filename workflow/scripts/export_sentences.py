"""Write the table of sentences that people read."""

from prosyntax.dataset.export import sentence_table
from prosyntax.pipeline.job import running
from prosyntax.tables import read_table, write_table

with running() as job:
    features, structures = ({path.stem: read_table(path) for path in job.inputs[k]} for k in ("features", "structures"))
    table = sentence_table(read_table(job.input("kept")), read_table(job.input("folds")), features, structures)
    write_table(table, job.output("sentences"))
