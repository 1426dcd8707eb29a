"""Import one shard's alignments."""

from prosyntax.align.timings import import_timings
from prosyntax.pipeline.job import running
from prosyntax.schemas import TIMINGS
from prosyntax.tables import read_rows, write_rows

with running() as job:
    write_rows(import_timings(read_rows(job.input("manifest")), job.settings["tier"]), TIMINGS, job.output("timings"))
