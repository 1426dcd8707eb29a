"""Cut one shard's utterances into sentences."""

from pathlib import Path

from prosyntax.files.schemas import Sentence, Utterance
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.language.sentences import COLUMNS, Filters, split_utterances
from prosyntax.provenance.job import run


def main(manifest: Path, split_sentences: bool, filters: Filters, sentences: Path) -> None:
    utterances = read_rows(Utterance, manifest, columns=COLUMNS)
    write_rows(split_utterances(utterances, split_sentences, filters), Sentence, sentences)


run(main)
