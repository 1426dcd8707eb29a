"""Measure one family of features in one shard."""

from pathlib import Path
from typing import Any

from pydantic import ImportString

from prosyntax.files.schemas import Joined, Timing, Tracks
from prosyntax.files.tables import array_rows, write_table
from prosyntax.prosody.families import Family
from prosyntax.prosody.measuring import measure_family
from prosyntax.prosody.spoken import spoken_sentences
from prosyntax.prosody.tracks.settings import Normalise, VoiceWithin
from prosyntax.provenance.job import run


def main(
    joined: Path,
    family: Family,
    method: ImportString[Any],
    normalise: Normalise,
    within: VoiceWithin,
    measures: Path,
    tracks: Path | None = None,
    timings: Path | None = None,
) -> None:
    columns = ["sentence_id", "utterance", "speaker", "recording", "starts", "ends", "reason"]
    rows = [row for row in array_rows(Joined, joined, columns=columns) if not row["reason"]]
    frames, phones = array_rows(Tracks, tracks) if tracks else [], array_rows(Timing, timings) if timings else []
    sentences = spoken_sentences(rows, frames, phones, normalise, within)
    write_table(measure_family(family, method, [row["sentence_id"] for row in rows], sentences), measures)


run(main)
