"""Write the tables of sentences and of words that people read."""

from pathlib import Path
from typing import Any

from pydantic import ImportString

from prosyntax.dataset.covariates import metadata_of
from prosyntax.dataset.exports import sentence_table, word_table
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import run


def main(
    kept: Path,
    folds: Path,
    manifests: list[Path],
    features: list[Path],
    structures: list[Path],
    renderers: dict[str, ImportString[Any]],
    sentences: Path,
    words: Path,
) -> None:
    table, values = read_table(kept), list(map(read_table, features))
    trees, metadata = {path.stem: read_table(path) for path in structures}, metadata_of(table, manifests)
    write_table(sentence_table(table, read_table(folds), values, trees, renderers, metadata), sentences)
    write_table(word_table(table, values), words)


run(main)
