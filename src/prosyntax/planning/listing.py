"""Look at the users' files before any job is planned, and only again when they change.

A job that read the whole corpus would outdate every shard after it. So the corpus is read here, and
each shard's jobs get a digest of that shard's own content as a parameter.
"""

import json
import os
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.corpora.inventory import shard_utterances, write_shard
from prosyntax.corpora.overview import Overview
from prosyntax.corpora.registry import FORMATS
from prosyntax.corpora.utterances import usable
from prosyntax.files import layout
from prosyntax.files.atomic import write_atomically
from prosyntax.files.hashing import digest, files_under, size_and_time
from prosyntax.planning.garbage import collect_rarely
from prosyntax.planning.own_files import external_sha256, require_outside_results, require_path
from prosyntax.planning.settings import PATH_KEYS
from prosyntax.provenance.digests import PACKAGE, code_digest
from prosyntax.provenance.recording import write_record

_FILES = ("audio", "timings")


def reader_settings(corpus: Mapping[str, Any]) -> dict[str, Any]:
    keys = ("format", "trees", "max_sentences", "shards", *FORMATS[corpus["format"]].keys)
    return {key: corpus[key] for key in keys}


def _manifest(name: str, shard: int) -> Path:
    return Path(layout.MANIFEST.format(corpus=name, shard=shard))


def _write_manifests(name: str, settings: Mapping[str, Any], sources: Mapping[str, str], code: str) -> dict[str, Any]:
    """Write each shard with its record, and return what the plan needs to know of them."""
    collect_rarely()
    started = time.time()
    described = {"script": "read", "wildcards": {"corpus": name}, "settings": settings, "threads": 1}
    index: dict[str, Any] = {"shards": [], "words": [], "has": [], "own_features": []}
    overview = Overview()
    for number, shard in enumerate(shard_utterances(settings, Path(layout.HASH_CACHE.format(key=name)))):
        path = _manifest(name, number)
        files: dict[str, str] = {}
        content = write_shard(shard, path)
        for kind in (kind for kind in _FILES if shard[kind].null_count < len(shard)):
            files |= dict(zip(shard[kind].to_pylist(), shard[f"{kind}_sha256"].to_pylist(), strict=True))
            index["has"] = sorted({*index["has"], kind})
        facts = {"content": content, "utterances": len(shard), "files": {k: v for k, v in files.items() if k}}
        write_record(described | {"code": json.dumps([code])}, sources, {str(path): path}, facts, started)
        overview.add(shard)
        index["shards"].append(content)
        index["words"].append(pc.sum(pc.list_value_length(shard["words"])).as_py() or 0)
        for own in shard["own_features"].filter(usable(shard))[:1].to_pylist():
            index["own_features"] = [feature for feature, _ in own or ()]
    return index | {"overview": str(overview)}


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
        require_outside_results(path)
    settings, code = reader_settings(corpus), code_digest(PACKAGE / "corpora" / "inventory.py")
    states = [(file, size_and_time(file)) for path in paths.values() for file in files_under(path)]
    key = digest([settings, states, code])
    if index.get("key") == key and all(_manifest(name, shard).exists() for shard in range(len(index["shards"]))):
        return index
    print(f"Reading the corpus {name} ({len(states):,} files)", file=sys.stderr, flush=True)
    index_file.unlink(missing_ok=True)
    sources = {path: external_sha256(path) for path in paths.values() if os.path.isfile(path)}
    index = _write_manifests(name, settings, sources, code) | {"key": key}
    print(f"  {index['overview']}", file=sys.stderr, flush=True)
    pa.default_memory_pool().release_unused()  # This process lives for the whole run.
    write_atomically(index_file, json.dumps(index))
    return index
