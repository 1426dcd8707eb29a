"""Write what the analyses need to know of each sentence."""

from pathlib import Path

from prosyntax.dataset.covariates import covariate_table, groupings
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import run


def main(
    kept: Path, folds: Path, manifests: list[Path], keys: list[str], filled_pauses: list[str], covariates: Path
) -> None:
    sentences = read_table(kept, ["utterance", "speaker", "recording", "words", "symbols", "depth"])
    metadata = groupings(sentences, manifests, keys)
    write_table(covariate_table(sentences, read_table(folds), filled_pauses, metadata), covariates)


run(main)
