"""Compute one per-word feature, or take it from the stage that measured it."""

from collections.abc import Sequence
from pathlib import Path

from prosyntax.files.tables import read_table, with_columns_of, write_table
from prosyntax.prosody.feature import Feature, feature_table
from prosyntax.provenance.job import run


def main(feature: str, method: Feature, kept: Path, values: Path, source: Sequence[Path] = ()) -> None:
    sentences = read_table(kept, list({"sentence_id", "starts", *method.inputs}))
    write_table(feature_table(feature, method, with_columns_of(sentences, source) if source else sentences), values)


run(main)
