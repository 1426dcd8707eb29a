"""Cut one shard's long recordings into passages."""

from pathlib import Path

from prosyntax.align.anchors import cut
from prosyntax.files.schemas import Heard, Passage, Sentence
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.language.speech import Speech
from prosyntax.provenance.job import run


def main(sentences: Path, heard: Path, speech: Speech, passages: Path) -> None:
    rows = cut(read_rows(Sentence, sentences), read_rows(Heard, heard), speech)
    write_rows(rows, Passage, passages)


run(main)
