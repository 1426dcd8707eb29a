"""Import one shard's alignments."""

from pathlib import Path

from prosyntax.align.timings import import_timings
from prosyntax.files.tables import read_table, write_table
from prosyntax.language.speech import Speech
from prosyntax.provenance.job import run


def main(manifest: Path, tier: str | None, speech: Speech, timings: Path) -> None:
    write_table(import_timings(read_table(manifest), tier, speech), timings)


run(main)
