"""Gather a corpus's shards, and make its folds."""

import json
from pathlib import Path

from prosyntax.dataset.exclusions import write_exclusions
from prosyntax.dataset.folds import deal
from prosyntax.dataset.gather import account_of, gather
from prosyntax.files.schemas import Account
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import run


def main(
    shards: list[Path],
    n_folds: int,
    seed: int,
    max_sentences: int | None,
    max_excluded_share: float,
    drop_interpolated: bool,
    is_parsed: bool,
    kept: Path,
    folds: Path,
    excluded: Path,
    account: Path,
    log: Path,
) -> Account:
    corpus = gather(list(map(read_table, shards)), max_sentences, drop_interpolated)
    write_exclusions(corpus.excluded, len(corpus.kept), max_excluded_share, excluded, log)
    grouping, dealt = deal(corpus.kept, n_folds, seed)
    write_table(corpus.kept, kept)
    write_table(dealt.table(corpus.kept["sentence_id"]), folds)
    counts = account_of(corpus, grouping, dealt, is_parsed)
    account.write_text(json.dumps(counts, indent=1))
    return counts


run(main)
