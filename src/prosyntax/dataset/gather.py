"""Gather a corpus's shards into the sentences that are kept and those that are left out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.config.limits import FEWEST_TRUSTED
from prosyntax.dataset.folds import assign_folds, choose_groups
from prosyntax.errors import InputError
from prosyntax.files.hashing import stable_number
from prosyntax.files.schemas import FOLDS, UNKNOWN_SPEAKER, Row

STAGES = ("read", "sample", "split", "filter", "align", "parse")


@dataclass(frozen=True)
class Gathered:
    kept: pa.Table
    excluded: list[Row]


def gather(shards: Sequence[pa.Table], max_sentences: int | None) -> Gathered:
    """Both parts are in order of id, so that nothing later depends on the number of shards."""
    joined = pa.concat_tables(shards).sort_by("sentence_id")
    kept = joined.filter(pc.is_null(joined["reason"])).drop_columns(["stage", "reason"])
    lost = joined.select(["sentence_id", "stage", "reason"]).drop_null()
    excluded = lost.rename_columns(["id", "stage", "reason"]).to_pylist()
    ids = kept["sentence_id"].to_pylist()
    if clash := [name for name, count in Counter(ids).items() if count > 1]:
        raise InputError(f"Two sentences have the id {clash[0]!r}. Rename the recording of that name.")
    if max_sentences and len(ids) > max_sentences:
        order = sorted(range(len(ids)), key=lambda index: stable_number(ids[index]))
        beyond = sorted(order[max_sentences:])
        excluded += [{"id": ids[i], "stage": "sample", "reason": "beyond max_sentences"} for i in beyond]
        kept = kept.take(sorted(order[:max_sentences]))
    return Gathered(kept, excluded)


def fold_table(kept: pa.Table, settings: Mapping[str, Any]) -> tuple[str, pa.Table]:
    """The grouping unit, and the FOLDS table."""
    ids, speakers, recordings = (kept[name].to_pylist() for name in ("sentence_id", "speaker", "recording"))
    unit, groups = choose_groups(ids, speakers, recordings, settings["folds"])
    folds = assign_folds(groups, settings["folds"], settings["seed"])
    return unit, pa.table([kept["sentence_id"], groups, folds], schema=FOLDS)


def _is_punctuated(words: pa.ChunkedArray) -> bool:
    """Whether there is a mark for at least one sentence in ten."""
    return 10 * pc.sum(pc.match_substring_regex(pc.list_flatten(words), "[.,;?!]")).as_py() >= len(words)


def account(corpus: Gathered, grouping: str, is_parsed: bool) -> Row:
    """Counts that say what became of a corpus's input."""
    stages = Counter(row["stage"] for row in corpus.excluded)
    speakers = pc.unique(corpus.kept["speaker"]).to_pylist()
    sources = pc.value_counts(pc.list_flatten(corpus.kept["syllable_source"])).to_pylist()
    return {
        "input": len(corpus.kept) + len(corpus.excluded),
        "kept": len(corpus.kept),
        "left_out": {stage: stages[stage] for stage in STAGES if stages[stage]},
        "speakers": None if speakers == [UNKNOWN_SPEAKER] else len(speakers),
        "parsed_without_punctuation": is_parsed and not _is_punctuated(corpus.kept["words"]),
        "too_few": len(corpus.kept) < FEWEST_TRUSTED,
        "grouping": grouping,
        "syllable_sources": {row["values"]: row["counts"] for row in sources},
    }
