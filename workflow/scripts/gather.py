"""Gather a corpus's shards, and make its folds."""

import json

from prosyntax.dataset.exclusions import write_exclusions
from prosyntax.dataset.gather import account, fold_table, gather
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import running

with running() as job:
    corpus = gather([read_table(path) for path in job.inputs["shards"]], job.settings["max_sentences"])
    write_exclusions(
        corpus.excluded, len(corpus.kept), job.settings["max_excluded_share"], job.output("excluded"), job.log
    )
    grouping, folds = fold_table(corpus.kept, job.settings)
    write_table(corpus.kept, job.output("kept"))
    write_table(folds, job.output("folds"))
    job.facts = account(corpus, grouping, job.settings["is_parsed"])
    job.output("account").write_text(json.dumps(job.facts, indent=1))
