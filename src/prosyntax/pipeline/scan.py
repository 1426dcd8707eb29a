"""Look at the users' files before any job is planned, and only again when they change.

A job that read the whole corpus would outdate every shard after it. So the corpus is read here, and
each shard's jobs get a digest of that shard's own content as a parameter.
"""

import gc
import json
import os
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from prosyntax import layout
from prosyntax.atomic import write_atomically
from prosyntax.corpora.inventory import shard_utterances, write_shard
from prosyntax.corpora.registry import FORMATS
from prosyntax.errors import InputError
from prosyntax.hashing import cached_sha256, digest, files_under, size_and_time
from prosyntax.pipeline.config import PATH_KEYS
from prosyntax.pipeline.job import RARE_COLLECTIONS
from prosyntax.pipeline.recording import write_record
from prosyntax.pipeline.stamps import PACKAGE, code_digest


def require_path(path: str, purpose: str) -> None:
    if not os.path.exists(path):
        raise InputError(f"{purpose} does not exist: {os.path.abspath(path)}")


def external_sha256(path: str) -> str:
    """The content hash of a user's file or folder, such as a model."""
    cache = Path(layout.HASH_CACHE.format(key=digest(path)[:16]))
    hashes = cached_sha256(files_under(path), cache)
    return digest({os.path.relpath(f, path): h for f, h in hashes.items()}) if os.path.isdir(path) else hashes[path]


def reader_settings(corpus: Mapping[str, Any]) -> dict[str, Any]:
    keys = ("format", "trees", "max_sentences", "shards", *FORMATS[corpus["format"]].keys)
    return {key: corpus[key] for key in keys}


def scan_corpus(corpus: Mapping[str, Any], trust_index: bool = False) -> dict[str, Any]:
    """Bring a corpus's manifests up to date, and return their index.

    `trust_index` is for Snakemake's processes on compute nodes, which follow the main one's plan.
    """
    name = corpus["name"]
    index_file = Path(layout.MANIFEST_INDEX.format(corpus=name))
    index: dict[str, Any] = json.loads(index_file.read_text()) if index_file.exists() else {}
    if trust_index and index:
        return index
    paths = {key: corpus[key] for key in PATH_KEYS if corpus[key]}
    for key, path in paths.items():
        require_path(path, f"The `{key}` of the corpus {name}")
        if index_file.resolve().is_relative_to(Path(path).resolve()):
            raise InputError(
                f"Results would be written inside the corpus {path}. Use --directory to put them elsewhere."
            )
    settings = reader_settings(corpus)
    states = [(file, size_and_time(file)) for path in paths.values() for file in files_under(path)]
    reader_code = code_digest(PACKAGE / "corpora" / "inventory.py")
    key = digest([settings, states, reader_code])

    def manifest(shard: int) -> Path:
        return Path(layout.MANIFEST.format(corpus=name, shard=shard))

    if index.get("key") == key and all(manifest(shard).exists() for shard in range(len(index["shards"]))):
        return index
    print(f"Reading the corpus {name} ({len(states):,} files)", file=sys.stderr, flush=True)
    started = time.time()
    gc.set_threshold(RARE_COLLECTIONS)
    index_file.unlink(missing_ok=True)
    shards = shard_utterances(settings, Path(layout.HASH_CACHE.format(key=name)))
    usable = [[row for row in shard if not row.get("reason")] for shard in shards]
    contents = [write_shard(rows, manifest(shard)) for shard, rows in enumerate(shards)]
    sources = {path: external_sha256(path) for path in paths.values() if os.path.isfile(path)}
    code = json.dumps([reader_code])
    described = {"script": "read", "settings": settings, "code": code, "threads": 1}
    facts = {
        str(manifest(shard)): {
            "content": contents[shard],
            "utterances": len(shards[shard]),
            "files": {r[k]: r[f"{k}_sha256"] for r in rows for k in ("audio", "timings") if r.get(k)},
        }
        for shard, rows in enumerate(usable)
    }
    for file, own in facts.items():
        write_record(described | {"wildcards": {"corpus": name}}, sources, {file: Path(file)}, own, started)
    index = {
        "key": key,
        "shards": contents,
        "words": [sum(len(row["words"]) for row in rows) for rows in usable],
        "own_features": [feature for feature, _ in next(filter(None, usable))[0].get("own_features", [])],
    }
    write_atomically(index_file, json.dumps(index))
    return index
