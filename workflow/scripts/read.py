"""Write one shard's manifest."""

from pathlib import Path

from prosyntax.corpora.listing import read_shard
from prosyntax.files.schemas import Row
from prosyntax.provenance.job import run


def main(listing: Path, shard: int, manifest: Path) -> Row:
    return read_shard(listing, shard, manifest)


run(main)
