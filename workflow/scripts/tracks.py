"""Track one shard's pitch and energy."""

from pathlib import Path
from typing import Any

from pydantic import ImportString

from prosyntax.files.schemas import Passage, Row, Tracks, Utterance
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.prosody.tracks.settings import VoiceWithin
from prosyntax.prosody.tracks.tracking import track
from prosyntax.provenance.job import run


def main(
    manifest: Path, tracker: ImportString[Any], within: VoiceWithin, tracks: Path, passages: Path | None = None
) -> Row:
    rows = list(
        track(read_rows(Utterance, manifest), tracker, within, read_rows(Passage, passages) if passages else [])
    )
    write_rows(rows, Tracks, tracks)
    return {"utterances": len(rows), "without_tracks": sum("reason" in row for row in rows)}


run(main)
