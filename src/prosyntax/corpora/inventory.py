"""Read a corpus into shards of utterances, each with digests of its own content."""

import heapq
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from prosyntax.atomic import replacing
from prosyntax.corpora.files import left_out
from prosyntax.corpora.registry import FORMATS
from prosyntax.corpora.treebank import with_trees
from prosyntax.errors import InputError, Unusable
from prosyntax.hashing import cached_sha256, digest, stable_number
from prosyntax.tables import UTTERANCES, Row, write_table
from prosyntax.text import sentences

_UTTERANCES_PER_SHARD = 5000
_MOST_SHARDS = 256
_CONTENT = {
    "text": sentences.COLUMNS,
    "audio": ("id", "speaker", "words", "audio_sha256", "channel", "start", "end", "reason"),
    "timings": ("id", "words", "timings_sha256", "starts", "ends", "end", "own_features", "reason"),
}
"""The columns that splitting, aligning and importing timings read. Paths are not among them."""


def read_utterances(corpus: Mapping[str, Any]) -> list[Row]:
    """All utterances of a corpus. Those that are unusable, or not sampled, carry a reason."""
    try:
        rows = FORMATS[corpus["format"]].read(corpus)
        utterances = list(with_trees(rows, corpus["trees"]) if corpus["trees"] else rows)
    except Unusable as error:
        raise InputError(f"{error}.") from error
    counts = Counter(row["id"] for row in utterances)
    for row in utterances:
        row["recording"] = row.get("recording") or row["id"]
        if counts[row["id"]] > 1:
            row |= left_out(row["id"], "several utterances have this id")
        elif not row.get("reason") and not row["words"]:
            row |= left_out(row["id"], "the transcript has no words")
    usable = [row for row in utterances if not row.get("reason")]
    if not usable:
        first = f" The first problem: {utterances[0]['reason']}." if utterances else ""
        raise InputError(f"No usable {corpus['format']} data in {Path(corpus['path']).absolute()}.{first}")
    if corpus["max_sentences"]:
        sample = heapq.nsmallest(corpus["max_sentences"], (row["id"] for row in usable), key=stable_number)
        chosen = set(sample)
        for row in usable:
            if row["id"] not in chosen:
                row |= {"stage": "sample", "reason": "beyond max_sentences", "words": None, "tree": None}
    return utterances


def _shard_count(n_utterances: int) -> int:
    """A power of four, so that it seldom changes as a corpus grows."""
    count = 1
    while count < _MOST_SHARDS and n_utterances > count * _UTTERANCES_PER_SHARD:
        count *= 4
    return count


def shard_utterances(corpus: Mapping[str, Any], hash_cache: Path) -> list[list[Row]]:
    """The utterances with their files' hashes, split by a stable hash of speaker or conversation."""
    utterances = read_utterances(corpus)
    usable = [row for row in utterances if not row.get("reason")]
    hashes = cached_sha256({row[k] for row in usable for k in ("audio", "timings") if row.get(k)}, hash_cache)
    for row in usable:
        row |= {f"{kind}_sha256": hashes.get(row.get(kind, "")) for kind in ("audio", "timings")}
    shards: list[list[Row]] = [[] for _ in range(corpus["shards"] or _shard_count(len(usable)))]
    key = FORMATS[corpus["format"]].shard_by
    for row in sorted(utterances, key=lambda row: row["id"]):
        shards[stable_number(row.get(key) or row["id"]) % len(shards)].append(row)
    return shards


def write_shard(rows: Sequence[Row], path: Path) -> dict[str, str]:
    """Write a shard's manifest, and return a digest of what each later stage reads from it."""
    table = pa.Table.from_pylist(rows, UTTERANCES)
    with replacing(path) as partial:
        write_table(table, partial)
    columns = {name: digest([row.get(name) for row in rows]) for name in set().union(*_CONTENT.values())}
    return {part: digest([columns[name] for name in names]) for part, names in _CONTENT.items()}
