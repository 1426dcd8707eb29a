"""Parse one shard's sentences."""

from functools import partial

from prosyntax.files.schemas import TREES
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.provenance.job import running
from prosyntax.syntax.parser import load_parser, parse_sentences

with running(uses_gpu=True) as job:
    load = partial(load_parser, job.input("parser"), job.settings["package"], job.threads)
    write_rows(parse_sentences(read_rows(job.input("sentences")), load), TREES, job.output("trees"))
