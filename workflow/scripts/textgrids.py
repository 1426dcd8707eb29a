"""Write the detected events as TextGrids."""

from pathlib import Path

from prosyntax.files.tables import read_table, with_columns_of
from prosyntax.prosody.events.textgrids import write_textgrids
from prosyntax.provenance.job import run


def main(kept: Path, posteriors: Path, folder: Path) -> None:
    sentences = read_table(kept, ["sentence_id", "utterance", "words", "starts", "ends"])
    write_textgrids(with_columns_of(sentences, [posteriors]), folder)


run(main)
