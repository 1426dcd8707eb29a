"""Join one shard's sentences, times and trees."""

from pathlib import Path

from prosyntax.dataset.join import join
from prosyntax.files.schemas import Joined, Parse, Sentence, Timing
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.language.syllables import SyllableCounter
from prosyntax.provenance.job import run


def main(sentences: Path, timings: Path, joined: Path, trees: Path | None = None, celex: Path | None = None) -> None:
    parses = read_rows(Parse, trees) if trees else []
    rows = join(read_rows(Sentence, sentences), read_rows(Timing, timings), parses, SyllableCounter(celex))
    write_rows(rows, Joined, joined)


run(main)
