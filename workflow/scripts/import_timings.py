"""Import one shard's alignments."""

from prosyntax.align.timings import import_timings
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import running

with running() as job:
    write_table(import_timings(read_table(job.input("manifest")), job.settings["tier"]), job.output("timings"))
