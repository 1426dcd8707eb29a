"""A corpus's shards as the planner lists them, and the manifests that jobs make of them.

The planner opens no recording or alignment to list it. It gives each a version, from its size and time, and the job
`read` adds the hash. A file that later has another time but the same hash keeps its version, and so reruns nothing.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import BaseModel, Field

from prosyntax.corpora.inventory import Reading, shard_utterances
from prosyntax.corpora.utterances import amended, has_long_recordings, usable
from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.files.hashing import cached_sha256, digest, file_sha256, sha256_of_each, size_and_time
from prosyntax.files.schemas import Row
from prosyntax.files.tables import read_table, write_table
from prosyntax.language import sentences
from prosyntax.language.columns import sample_words

_FILES = ("audio", "timings")
_SAID = ("words", "words_before", "words_after", "is_turn")
_PARTS = {
    "text": sentences.COLUMNS,
    "audio": ("id", "speaker", *_SAID, "audio_version", "channel", "start", "end", "reason"),
    "voices": ("id", "overlap_starts", "overlap_ends"),
    "sound": ("id", "speaker", "recording", "audio_version", "channel", "start", "end", "starts", "ends", "reason"),
    "timings": ("id", "words", "timings_version", "starts", "ends", "end", "own_features", "reason"),
    "metadata": ("id", "metadata"),
}
"""The columns that each stage reads. Paths are not among them."""
_NAMES_SHOWN = 3
_SAMPLED_WORDS = 500


class Index(BaseModel):
    """What the plan needs to know of a listing.

    `shards` has a digest of each of a shard's parts, of `all`, and its `file`'s hash.
    """

    shards: list[dict[str, str]] = Field(default_factory=list)
    words: list[int] = Field(default_factory=list)
    speakers: int = 0
    has: list[str] = Field(default_factory=list)
    own_features: list[str] = Field(default_factory=list)
    metadata: list[str] = Field(default_factory=list)
    sources: dict[str, str] = Field(default_factory=dict)
    """The hashes of the tables that were read."""
    overview: str = ""
    sample: list[str] = Field(default_factory=list)
    """Some words of the first shard that has any."""


def _content(column: pa.Array) -> Iterator[Any]:
    """Bytes that depend on the values alone, and not on how Arrow happens to lay them out."""
    yield np.packbits(column.is_null().to_numpy(zero_copy_only=False))
    column = column.drop_null()
    if pa.types.is_map(column.type):
        column = column.cast(pa.list_(pa.struct([column.type.key_field, column.type.item_field])))
    if pa.types.is_struct(column.type):
        yield from (part for field in column.flatten() for part in _content(field))
    elif pa.types.is_list(column.type):
        yield pc.list_value_length(column).to_numpy()
        yield from _content(column.flatten())
    elif pa.types.is_string(column.type):
        yield pc.binary_length(column).to_numpy()
        yield pc.binary_join(pa.ListArray.from_arrays([0, len(column)], column), "")[0].as_buffer()
    else:
        yield column.to_numpy(zero_copy_only=False)


def _digests(shard: pa.Table) -> dict[str, str]:
    columns = {
        name: [hashlib.sha256(part).hexdigest() for part in _content(shard[name].combine_chunks())]
        for name in shard.column_names
    }
    return {part: digest([columns[name] for name in names]) for part, names in _PARTS.items()} | {
        "all": digest(columns)
    }


def _state(path: str) -> str:
    return " ".join(map(str, size_and_time(path)))


def _versions(kind: str, shard: pa.Table, manifest: Path, cache: Path) -> tuple[list[str | None], list[str | None]]:
    """Each utterance's file's version, and its state now. Only a file that may just have been touched is hashed."""
    paths = shard[kind].to_pylist()
    states = {path: _state(path) for path in set(paths) if path}
    earlier = read_table(manifest) if states and manifest.exists() else pa.table({})
    touched = {}
    if f"{kind}_version" in earlier.column_names:
        path_of = dict(zip(shard["id"].to_pylist(), paths, strict=True))
        for name, version, sha256 in zip(
            *earlier.select(["id", f"{kind}_version", f"{kind}_sha256"]).to_pydict().values(), strict=True
        ):
            path = path_of.get(name)
            if path and version and version != states[path] and version.split()[:1] == states[path].split()[:1]:
                touched[path] = version, sha256
    hashes = cached_sha256(touched, cache)
    versions = states | {path: version for path, (version, sha256) in touched.items() if hashes[path] == sha256}
    return list(map(versions.get, paths)), list(map(states.get, paths))


def _overview(speakers: Counter[str], faults: list[str]) -> str:
    """A line by which a corpus's owner can tell whether it was read as meant."""
    names = sorted(speakers)
    shown = ", ".join(names if len(names) <= _NAMES_SHOWN else [*names[:_NAMES_SHOWN], "..."])
    voices = f"{len(names):,} {'speaker' if len(names) == 1 else 'speakers'} ({shown})"
    lost = f" {len(faults):,} more cannot be used, such as this: {faults[0]}." if faults else ""
    return f"{speakers.total():,} utterances by {voices}.{lost}"


def write_listing(corpus: str, reading: Reading, sources: Mapping[str, str], folder: Path) -> Index:
    """A table for each shard, with its files' states beside the utterances' columns, and the index."""
    folder.mkdir()
    index, speakers, faults = Index(sources=dict(sources)), Counter[str](), []
    for number, shard in enumerate(shard_utterances(reading)):
        manifest, states = Path(layout.MANIFEST.format(corpus=corpus, shard=number)), {}
        for kind in (kind for kind in _FILES if shard[kind].null_count < len(shard)):
            cache = Path(layout.HASH_CACHE.format(key=f"{corpus}.{kind}.{number}"))
            versions, states[f"{kind}_state"] = _versions(kind, shard, manifest, cache)
            shard = amended(shard, **{f"{kind}_version": versions})
            index.has = sorted({*index.has, kind})
        write_table(
            pa.table({name: shard[name] for name in shard.column_names} | states), file := folder / f"{number}.parquet"
        )
        index.shards.append(_digests(shard) | {"file": file_sha256(file)})
        if has_long_recordings(shard):
            index.has = sorted({*index.has, "long recordings"})
        index.words.append(pc.sum(pc.list_value_length(shard["words"])).as_py() or 0)
        index.metadata = sorted({*index.metadata, *pc.unique(shard["metadata"].combine_chunks().keys).to_pylist()})
        for own in shard["own_features"].filter(usable(shard))[:1].to_pylist():
            index.own_features = [feature for feature, _ in own or ()]
        index.sample = index.sample or sample_words(shard["words"].drop_null(), _SAMPLED_WORDS)
        speakers.update(shard["speaker"].filter(usable(shard)).to_pylist())
        faults += shard["reason"].filter(pc.equal(shard["stage"], "read")).to_pylist()
    index.speakers, index.overview = len(speakers), _overview(speakers, faults)
    (folder / layout.LISTING_INDEX).write_text(index.model_dump_json(), encoding="utf-8")
    return index


def read_shard(listing: Path, number: int, manifest: Path) -> Row:
    """Write a shard's manifest. Returns the digests of its parts, and the hashes of its files."""
    shard = read_table(listing / f"{number}.parquet")
    files: dict[str, str] = {}
    kinds = [kind for kind in _FILES if f"{kind}_state" in shard.column_names]
    for kind in kinds:
        states = dict(zip(shard[kind].to_pylist(), shard[f"{kind}_state"].to_pylist(), strict=True))
        files |= sha256_of_each([path for path in states if path])
        if changed := [path for path, state in states.items() if path and _state(path) != state]:
            raise InputError(f"{changed[0]} has changed since this run was planned. Run again.")
    hashes = {f"{kind}_sha256": list(map(files.get, shard[kind].to_pylist())) for kind in kinds}
    write_table(amended(shard.drop_columns([f"{kind}_state" for kind in kinds]), **hashes), manifest)
    content = Index.model_validate_json((listing / layout.LISTING_INDEX).read_bytes()).shards[number]
    return {"content": content, "utterances": len(shard), "files": files}
