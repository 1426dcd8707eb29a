"""Cut one shard's utterances into sentences."""

from prosyntax.pipeline.job import running
from prosyntax.schemas import SENTENCES
from prosyntax.tables import read_rows, write_rows
from prosyntax.text.sentences import COLUMNS, split_utterances

with running() as job:
    utterances = read_rows(job.input("manifest"), COLUMNS)
    rows = split_utterances(utterances, job.settings["split_sentences"], job.settings["filters"])
    write_rows(rows, SENTENCES, job.output("sentences"))
