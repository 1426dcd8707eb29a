"""List a corpus before any job is planned, and again only when its files change.

A job that read the whole corpus would outdate every shard after it. So the transcripts are read here, and each
shard's jobs get a digest of that shard's own content as a parameter. A listing's folder is named after all that it
was made from, and is never written twice: no other command can change what a waiting job will read.
"""

import gc
import os
import sys
from pathlib import Path

import pyarrow as pa

from prosyntax.corpora.inventory import Reading
from prosyntax.corpora.listing import Index, write_listing
from prosyntax.files import layout
from prosyntax.files.atomic import replacing
from prosyntax.files.hashing import content_sha256, digest, files_under, size_and_time
from prosyntax.planning.command import as_json
from prosyntax.provenance.digests import SELECTED, code_of


def own_sha256(path: str) -> str:
    """The content hash of a user's table or model."""
    return content_sha256(path, Path(layout.HASH_CACHE.format(key=digest(path)[:16])))


def list_corpus(name: str, reading: Reading) -> tuple[str, Index]:
    """The folder of the corpus's current listing, and its index."""
    states = [(file, size_and_time(file)) for path in reading.paths.values() for file in files_under(path)]
    code = code_of(*SELECTED.findall(as_json([write_listing, type(reading.format)]))).digest
    folder = Path(layout.LISTING.format(corpus=name, key=digest([repr(reading), states, code])[:32]))
    if not folder.exists():
        print(f"Reading the corpus {name} ({len(states):,} files)", file=sys.stderr, flush=True)
        gc.set_threshold(200_000)
        tables = {path: own_sha256(path) for path in reading.paths.values() if os.path.isfile(path)}
        try:
            with replacing(folder, shared=True) as partial:
                print(f"  {write_listing(name, reading, tables, partial).overview}", file=sys.stderr, flush=True)
        except OSError:
            if not folder.exists():  # Or else another command has just made the same listing.
                raise
        pa.default_memory_pool().release_unused()  # This process lives for the whole run.
    return str(folder), Index.model_validate_json((folder / layout.LISTING_INDEX).read_bytes())
