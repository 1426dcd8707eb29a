"""Read a corpus into shards of utterances, each with digests of its own content."""

import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.corpora.registry import FORMATS
from prosyntax.corpora.speakers import require_one_spelling
from prosyntax.corpora.treebank import with_trees
from prosyntax.corpora.utterances import amended, leave_out, usable
from prosyntax.errors import InputError, Unusable
from prosyntax.files.atomic import replacing
from prosyntax.files.hashing import cached_sha256, digest, stable_number
from prosyntax.files.ragged import Ints, encoded
from prosyntax.files.schemas import UTTERANCES
from prosyntax.files.tables import from_rows, write_table
from prosyntax.language import sentences

_PER_SHARD, _PER_LIGHT_SHARD = 5000, 80_000
"""Utterances. With no audio and its trees given, a corpus has so little to do that starting jobs would dominate."""
_MOST_SHARDS = 256
_CONTENT = {
    "text": sentences.COLUMNS,
    "audio": ("id", "speaker", "words", "audio_sha256", "channel", "start", "end", "reason"),
    "sound": ("id", "speaker", "recording", "audio_sha256", "channel", "start", "end", "starts", "ends", "reason"),
    "emotion": ("id", "emotion"),
    "timings": ("id", "words", "timings_sha256", "starts", "ends", "end", "own_features", "reason"),
}
"""The columns that splitting, aligning, tracking, probing and importing timings read. Paths are not among them."""


def _stable_numbers(texts: pa.ChunkedArray) -> Ints:
    codes, distinct = encoded(texts)
    return np.array(list(map(stable_number, distinct.to_pylist())), np.int64)[codes]


def _sampled(table: pa.Table, size: int) -> pa.Table:
    """Faulty utterances are sampled too, or a large corpus's few would outweigh a small sample."""
    lots = _stable_numbers(table["id"])
    beyond = lots > np.sort(lots[usable(table).to_numpy()])[size - 1]
    outcome = {"stage": "sample", "reason": "beyond max_sentences"}
    return amended(table, **{name: pc.if_else(beyond, text, table[name]) for name, text in outcome.items()})


def read_utterances(corpus: Mapping[str, Any]) -> pa.Table:
    """All utterances of a corpus. Those that are unusable, or not sampled, carry a reason."""
    try:
        found = FORMATS[corpus["format"]].read(corpus)
        table = found if isinstance(found, pa.Table) else from_rows(found, UTTERANCES)
        table = with_trees(table, corpus["trees"]) if corpus["trees"] else table
    except Unusable as error:
        raise InputError(f"{error}.") from error
    codes = encoded(table["id"])[0]
    table = amended(table, recording=pc.coalesce(table["recording"], table["id"]))
    table = leave_out(table, pa.array(np.bincount(codes)[codes] > 1), "several utterances have this id")
    table = leave_out(table, pc.equal(pc.list_value_length(table["words"]), 0), "the transcript has no words")
    table = leave_out(table, pc.is_null(table["speaker"]), "its path or its rows name no speaker")
    if not table["reason"].null_count:
        first = f" The first problem: {table['reason'][0].as_py()}." if len(table) else ""
        raise InputError(f"No usable {corpus['format']} data in {Path(corpus['path']).absolute()}.{first}")
    require_one_spelling(pc.unique(table["speaker"].filter(usable(table))).to_pylist())
    if corpus["max_sentences"] and corpus["max_sentences"] < table["reason"].null_count:
        table = _sampled(table, corpus["max_sentences"])
    if table["reason"].null_count == len(table):
        return table
    kept = pa.array(np.arange(len(table)), mask=~usable(table).to_numpy())
    emptied = ("words", "tree", "starts", "ends", "own_features", "audio", "timings")
    return amended(table, **{name: table[name].take(kept) for name in emptied})


def _shard_count(table: pa.Table) -> int:
    """A power of four, so that it seldom changes as a corpus grows."""
    is_light = table["audio"].null_count == len(table) > table["tree"].null_count
    count = 1
    while count < _MOST_SHARDS and table["reason"].null_count > count * (_PER_LIGHT_SHARD if is_light else _PER_SHARD):
        count *= 4
    return count


def shard_utterances(corpus: Mapping[str, Any], hash_cache: Path) -> Iterator[pa.Table]:
    """The utterances with their files' hashes, split by a stable hash of speaker or conversation."""
    table = read_utterances(corpus)
    files = {kind: table[kind].to_pylist() for kind in ("audio", "timings")}
    hashes = cached_sha256({path for paths in files.values() for path in paths if path}, hash_cache)
    table = amended(table, **{f"{kind}_sha256": list(map(hashes.get, paths)) for kind, paths in files.items()})
    table, count = table.combine_chunks(), corpus["shards"] or _shard_count(table)
    order = pc.sort_indices(table["id"]).to_numpy()
    shard = _stable_numbers(pc.coalesce(table[FORMATS[corpus["format"]].shard_by], table["id"]))[order] % count
    return (table.take(order[shard == number]) for number in range(count))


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


def write_shard(shard: pa.Table, path: Path) -> dict[str, str]:
    """Write a shard's manifest, and return a digest of what each later stage reads from it."""
    with replacing(path) as partial:
        write_table(shard, partial)
    columns = {
        name: [hashlib.sha256(part).hexdigest() for part in _content(shard[name].combine_chunks())]
        for name in set().union(*_CONTENT.values())
    }
    return {part: digest([columns[name] for name in names]) for part, names in _CONTENT.items()}
