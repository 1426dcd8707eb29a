"""Import one shard's alignments."""

from prosyntax.align.timings import import_timings
from prosyntax.pipeline.job import running
from prosyntax.tables import read_table, write_table

with running() as job:
    write_table(import_timings(read_table(job.input("manifest")), job.settings["tier"]), job.output("timings"))
