"""Track one shard's pitch and energy."""

from prosyntax.files.schemas import TRACKS
from prosyntax.files.tables import read_rows, write_rows
from prosyntax.prosody.tracks.tracking import track
from prosyntax.provenance.job import running

with running() as job:
    rows = list(track(read_rows(job.input("manifest")), job.settings["tracker"], job.settings["shard_by"]))
    write_rows(rows, TRACKS, job.output("tracks"))
    job.facts = {"utterances": len(rows), "without_tracks": sum("reason" in row for row in rows)}
