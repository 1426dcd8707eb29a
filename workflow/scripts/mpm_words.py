"""Encode each word with the masked prosody model."""

from pathlib import Path

from prosyntax.files.tables import read_table, write_table
from prosyntax.mpm.encoder import Encoder
from prosyntax.mpm.settings import ModelSettings
from prosyntax.mpm.words import mpm_table
from prosyntax.provenance.job import run


def main(
    kept: Path, tracks: list[Path], model: Path, settings: ModelSettings, seed: int, dimensions: int, words: Path
) -> None:
    sentences = read_table(kept, ["sentence_id", "utterance", "speaker", "starts", "ends"])
    write_table(mpm_table(Encoder(settings, seed, model), sentences, tracks, dimensions), words)


run(main)
