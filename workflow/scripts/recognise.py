"""Listen to one shard's long recordings."""

from pathlib import Path

from prosyntax.align.recogniser import Recogniser, recognise
from prosyntax.files.schemas import Heard, Utterance
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.provenance.job import run


def main(manifest: Path, recogniser: Path, heard: Path, threads: int) -> None:
    write_rows(recognise(read_rows(Utterance, manifest), Recogniser(recogniser, threads)), Heard, heard)


run(main)
