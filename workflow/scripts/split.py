"""Cut one shard's utterances into sentences."""

from prosyntax.files.schemas import SENTENCES
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.language.sentences import COLUMNS, split_utterances
from prosyntax.provenance.job import running

with running() as job:
    utterances = read_rows(job.input("manifest"), COLUMNS)
    rows = split_utterances(utterances, job.settings["split_sentences"], job.settings["filters"])
    write_rows(rows, SENTENCES, job.output("sentences"))
