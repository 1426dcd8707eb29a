"""Align one shard with MFA."""

from pathlib import Path

from prosyntax.align.mfa import align
from prosyntax.align.settings import Beams
from prosyntax.files.schemas import Passage, Row, Timing, Utterance
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.language.speech import Speech
from prosyntax.provenance.job import run
from prosyntax.provenance.versions import mfa_version


def main(
    manifest: Path,
    acoustic_model: Path,
    dictionary: Path,
    beams: Beams,
    speech: Speech,
    timings: Path,
    threads: int,
    passages: Path | None = None,
) -> Row:
    utterances, cuts = read_rows(Utterance, manifest), read_rows(Passage, passages) if passages else []
    write_rows(align(utterances, cuts, acoustic_model, dictionary, beams, threads, speech), Timing, timings)
    return {"mfa": mfa_version()}


run(main)
