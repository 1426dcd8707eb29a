"""Track one shard's pitch and energy."""

from prosyntax.audio.tracks import track
from prosyntax.pipeline.job import running
from prosyntax.schemas import TRACKS
from prosyntax.tables import read_rows, write_rows

with running() as job:
    rows = list(track(read_rows(job.input("manifest")), job.settings["tracker"], job.settings["shard_by"]))
    write_rows(rows, TRACKS, job.output("tracks"))
    job.facts = {"utterances": len(rows), "without_tracks": sum("reason" in row for row in rows)}
