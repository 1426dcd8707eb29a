"""Write a corpus's alignments as TextGrids, and its sentences' fits."""

from collections.abc import Iterator
from pathlib import Path

from prosyntax.align.review import FIT_COLUMNS, review
from prosyntax.files.schemas import Joined, Row, Timing, Utterance, Verdict
from prosyntax.files.spreadsheets import write_csv
from prosyntax.files.tables import read_rows
from prosyntax.provenance.job import run


def main(
    manifests: list[Path], joined: list[Path], timings: list[Path], verdicts: list[Path], folder: Path, fits: Path
) -> None:
    def rows() -> Iterator[Row]:
        for manifest, sentences, times, judged in zip(manifests, joined, timings, verdicts, strict=True):
            timing_of = {row["utterance"]: row for row in read_rows(Timing, times)}
            verdict_on = {row["sentence_id"]: row for row in read_rows(Verdict, judged)}
            yield from review(
                read_rows(Utterance, manifest), read_rows(Joined, sentences), timing_of, verdict_on, folder
            )

    folder.mkdir()
    write_csv(rows(), FIT_COLUMNS, fits)


run(main)
