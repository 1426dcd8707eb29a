"""Write the words for a text or lexical condition."""

from pathlib import Path

from prosyntax.estimators.contexts import context_table
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import run


def main(context: str, kept: Path, words: Path) -> None:
    sentences = read_table(kept, ["sentence_id", "words", "starts", "ends", "syllables"])
    write_table(context_table(context, sentences), words)


run(main)
