"""Read a corpus into shards of utterances."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.corpora.format import Format
from prosyntax.corpora.metadata import with_metadata_table
from prosyntax.corpora.speakers import require_one_spelling
from prosyntax.corpora.treebank import with_trees
from prosyntax.corpora.utterances import amended, leave_out, usable
from prosyntax.errors import InputError, Unusable
from prosyntax.files.hashing import stable_number
from prosyntax.files.ragged import Ints, encoded
from prosyntax.files.schemas import Utterance
from prosyntax.files.tables import from_rows
from prosyntax.language.columns import sample_words
from prosyntax.language.identification import require_language
from prosyntax.language.speech import Stated

_PER_SHARD, _PER_LIGHT_SHARD = 5000, 80_000
"""Utterances. With no audio and its trees given, a corpus has so little to do that starting jobs would dominate."""
_MOST_SHARDS = 256
_WORDS_TO_TELL_LANGUAGE = 5000


@dataclass(frozen=True)
class Reading:
    """All the settings that decide a corpus's utterances."""

    format: Format
    trees: str | None = None
    max_sentences: int | None = None
    shards: int | None = None
    metadata: str | None = None
    stated: Stated | None = None
    """The language that the text is checked against."""

    @property
    def paths(self) -> dict[str, str]:
        return self.format.paths | {key: path for key in ("trees", "metadata") if (path := getattr(self, key))}


def _stable_numbers(texts: pa.ChunkedArray) -> Ints:
    codes, distinct = encoded(texts)
    return np.array(list(map(stable_number, distinct.to_pylist())), np.int64)[codes]


def _sampled(table: pa.Table, size: int) -> pa.Table:
    """Faulty utterances are sampled too, or a large corpus's few would outweigh a small sample."""
    lots = _stable_numbers(table["id"])
    beyond = lots > np.sort(lots[usable(table).to_numpy()])[size - 1]
    outcome = {"stage": "sample", "reason": "beyond max_sentences"}
    return amended(table, **{name: pc.if_else(beyond, text, table[name]) for name, text in outcome.items()})


def read_utterances(reading: Reading) -> pa.Table:
    """All utterances of a corpus. Those that are unusable, or not sampled, carry a reason."""
    try:
        found = reading.format.read()
        table = found if isinstance(found, pa.Table) else from_rows(found, Utterance)
        table = with_trees(table, reading.trees) if reading.trees else table
        table = amended(table, recording=pc.coalesce(table["recording"], table["id"]))
        table = with_metadata_table(table, reading.metadata) if reading.metadata else table
    except Unusable as error:
        raise InputError(f"{error}.") from error
    codes = encoded(table["id"])[0]
    table = leave_out(table, pa.array(np.bincount(codes)[codes] > 1), "several utterances have this id")
    table = leave_out(table, pc.equal(pc.list_value_length(table["words"]), 0), "the transcript has no words")
    table = leave_out(table, pc.equal(table["speaker"].fill_null(""), ""), "its path or its rows name no speaker")
    if not table["reason"].null_count:
        first = f" The first problem: {table['reason'][0].as_py()}." if len(table) else ""
        place = Path(reading.paths.get("path", ".")).absolute()
        raise InputError(f"No usable {reading.format.name} data in {place}.{first}")
    require_one_spelling(pc.unique(table["speaker"].filter(usable(table))).to_pylist())
    if reading.stated:
        require_language(sample_words(table["words"], _WORDS_TO_TELL_LANGUAGE), reading.stated)
    if reading.max_sentences and reading.max_sentences < table["reason"].null_count:
        table = _sampled(table, reading.max_sentences)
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


def shard_utterances(reading: Reading) -> Iterator[pa.Table]:
    """The utterances, split by a stable hash of speaker or conversation."""
    table = read_utterances(reading).combine_chunks()
    count, order = reading.shards or _shard_count(table), pc.sort_indices(table["id"]).to_numpy()
    shard = _stable_numbers(pc.coalesce(table[reading.format.shard_by], table["id"]))[order] % count
    return (table.take(order[shard == number]) for number in range(count))
