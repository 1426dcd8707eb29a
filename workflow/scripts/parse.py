"""Parse one shard's sentences."""

from functools import partial

from prosyntax.pipeline.job import running
from prosyntax.schemas import TREES
from prosyntax.syntax.parser import load_parser, parse_sentences
from prosyntax.tables import read_rows, write_rows

with running(uses_gpu=True) as job:
    load = partial(load_parser, job.input("parser"), job.settings["package"], job.threads)
    write_rows(parse_sentences(read_rows(job.input("sentences")), load), TREES, job.output("trees"))
