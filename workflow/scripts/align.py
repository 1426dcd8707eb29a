"""Align one shard with MFA."""

from pathlib import Path

from prosyntax.align.mfa import align
from prosyntax.files.schemas import Row, Timing, Utterance
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.language.speech import Speech
from prosyntax.provenance.job import run
from prosyntax.provenance.versions import mfa_version


def main(manifest: Path, acoustic_model: Path, dictionary: Path, speech: Speech, timings: Path, threads: int) -> Row:
    write_rows(align(read_rows(Utterance, manifest), acoustic_model, dictionary, threads, speech), Timing, timings)
    return {"mfa": mfa_version()}


run(main)
