"""Parse one shard's sentences."""

from functools import partial
from pathlib import Path

from prosyntax.files.schemas import Parse, Sentence
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.language.registry import Syntax
from prosyntax.provenance.job import run
from prosyntax.syntax.parser import load_parser, parse_sentences


def main(sentences: Path, models: Path, package: str, language: str, syntax: Syntax, threads: int, trees: Path) -> None:
    load = partial(load_parser, models, package, threads, language, syntax)
    write_rows(parse_sentences(read_rows(Sentence, sentences), load), Parse, trees)


run(main)
