"""Write what the analyses need to know of each sentence."""

from pathlib import Path

from prosyntax.dataset.covariates import covariate_table, metadata_of
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import run


def main(kept: Path, folds: Path, manifests: list[Path], filled_pauses: list[str], covariates: Path) -> None:
    sentences = read_table(kept, ["utterance", "words", "symbols", "depth"])
    metadata = metadata_of(sentences, manifests)
    write_table(covariate_table(sentences, read_table(folds), filled_pauses, metadata), covariates)


run(main)
