"""Join one shard's sentences, times and trees."""

from prosyntax.dataset.join import join
from prosyntax.files.schemas import JOINED
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.language.syllables import SyllableCounter
from prosyntax.provenance.job import running

with running() as job:
    trees = [row for path in job.inputs["trees"] for row in read_rows(path)]
    counter = SyllableCounter(job.optional_input("celex"))
    rows = join(read_rows(job.input("sentences")), read_rows(job.input("timings")), trees, counter)
    write_rows(rows, JOINED, job.output("joined"))
