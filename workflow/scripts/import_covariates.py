"""Import what else a table of surprisals says of its sentences."""

import json
from pathlib import Path

from prosyntax.corpora.imported import Imported
from prosyntax.dataset.exclusions import write_exclusions
from prosyntax.files.tables import write_table
from prosyntax.provenance.job import run


def main(table: Path, max_excluded_share: float, covariates: Path, excluded: Path, account: Path, log: Path) -> None:
    corpus = Imported(str(table))
    write_exclusions(corpus.excluded, len(corpus.kept), max_excluded_share, excluded, log)
    write_table(corpus.covariates(), covariates)
    account.write_text(json.dumps(corpus.account(), indent=1))


run(main)
