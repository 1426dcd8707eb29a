"""Join one shard's sentences, times and trees."""

from pathlib import Path

from prosyntax.dataset.join import join
from prosyntax.files.schemas import Joined, Parse, Sentence, Timing, Verdict
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.language.speech import Speech, Spelling
from prosyntax.language.syllables import SyllableCounter
from prosyntax.provenance.job import run


def main(
    sentences: Path,
    timings: Path,
    speech: Speech,
    spelling: Spelling,
    joined: Path,
    trees: Path | None = None,
    celex: Path | None = None,
    lexicon: Path | None = None,
    verdicts: Path | None = None,
) -> None:
    parses = read_rows(Parse, trees) if trees else []
    counter = SyllableCounter(celex, speech, spelling, lexicon)
    judged = read_rows(Verdict, verdicts) if verdicts else []
    rows = join(read_rows(Sentence, sentences), read_rows(Timing, timings), parses, counter, judged)
    write_rows(rows, Joined, joined)


run(main)
