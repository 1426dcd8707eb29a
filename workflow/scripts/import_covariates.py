"""Import what else a table of surprisals says of its sentences."""

import json

from prosyntax.corpora.imported import Imported
from prosyntax.dataset.exclusions import write_exclusions
from prosyntax.files.tables import write_table
from prosyntax.provenance.job import running

with running() as job:
    corpus = Imported(str(job.input("table")))
    write_exclusions(
        corpus.excluded, len(corpus.kept), job.settings["max_excluded_share"], job.output("excluded"), job.log
    )
    write_table(corpus.covariates(), job.output("covariates"))
    job.output("account").write_text(json.dumps(corpus.account(), indent=1))
