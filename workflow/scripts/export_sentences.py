"""Write the tables of sentences and of words that people read."""

from prosyntax.dataset.export import sentence_table, word_table
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import running

with running() as job:
    features, structures = ({path.stem: read_table(path) for path in job.inputs[k]} for k in ("features", "structures"))
    kept = read_table(job.input("kept"))
    write_table(sentence_table(kept, read_table(job.input("folds")), features, structures), job.output("sentences"))
    write_table(word_table(kept, features), job.output("words"))
