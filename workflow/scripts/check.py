"""Check one shard's alignments."""

from pathlib import Path

from prosyntax.align.check import check
from prosyntax.align.recogniser import Recogniser
from prosyntax.align.settings import Listening
from prosyntax.files.schemas import Heard, Row, Sentence, Timing, Utterance, Verdict
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.language.speech import Speech
from prosyntax.provenance.job import run


def main(
    manifest: Path,
    sentences: Path,
    timings: Path,
    listen_to: Listening,
    speech: Speech,
    verdicts: Path,
    threads: int,
    heard: Path | None = None,
    recogniser: Path | None = None,
) -> Row:
    given = read_rows(Utterance, manifest), read_rows(Sentence, sentences), read_rows(Timing, timings)
    listen = Recogniser(recogniser, threads) if recogniser else None
    rows = list(check(*given, read_rows(Heard, heard) if heard else [], listen, listen_to, speech))
    write_rows(rows, Verdict, verdicts)
    return {"sentences": len(rows), "heard": sum(row.get("was_heard", False) for row in rows)}


run(main)
