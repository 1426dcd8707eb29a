"""Gather a corpus's shards into the sentences that are kept and those that are left out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.config.limits import FEWEST_TRUSTED
from prosyntax.dataset import interpolation
from prosyntax.dataset.exclusions import BY_CHOICE
from prosyntax.dataset.folds import Folds
from prosyntax.errors import InputError
from prosyntax.files.hashing import stable_number
from prosyntax.files.schemas import Account, Exclusion
from prosyntax.syntax.dependencies import LIFTED, TOP_PHRASE
from prosyntax.syntax.trees import CLOSE

STAGES = ("read", "sample", "split", "filter", "align", "parse", "interpolated")


@dataclass(frozen=True)
class Gathered:
    kept: pa.Table
    excluded: list[Exclusion]


def gather(shards: Sequence[pa.Table], max_sentences: int | None, drop_interpolated: bool = True) -> Gathered:
    """Both parts are in order of id, so that nothing later depends on the number of shards."""
    joined = pa.concat_tables(shards).sort_by("sentence_id")
    kept = joined.filter(pc.is_null(joined["reason"])).drop_columns(["stage", "reason"])
    lost = joined.select(["sentence_id", "stage", "reason"]).drop_null()
    excluded = lost.rename_columns(["id", "stage", "reason"]).to_pylist()
    if drop_interpolated and len(kept) and (spread := interpolation.are_interpolated(kept)).any():
        if spread.all():
            raise InputError(
                f"In every usable sentence {interpolation.REASON}. Such times say nothing of prosody: align the audio. "
                "To go on regardless, set `drop_interpolated: false`."
            )
        names = kept["sentence_id"].filter(spread).to_pylist()
        excluded += [{"id": name, "stage": "interpolated", "reason": interpolation.REASON} for name in names]
        kept = kept.filter(~spread)
    ids = kept["sentence_id"].to_pylist()
    if clash := [name for name, count in Counter(ids).items() if count > 1]:
        raise InputError(f"Two sentences have the id {clash[0]!r}. Rename the recording of that name.")
    if max_sentences and len(ids) > max_sentences:
        lots = np.array(list(map(stable_number, ids)))
        last = np.sort(lots)[max_sentences - 1]
        # Faults are sampled too, or the whole corpus's would outweigh a small sample.
        excluded = [
            row if row["stage"] in BY_CHOICE or stable_number(row["id"]) <= last else _not_sampled(row["id"])
            for row in excluded
        ]
        excluded += [_not_sampled(ids[at]) for at in np.flatnonzero(lots > last)]
        kept = kept.filter(lots <= last)
    return Gathered(kept, excluded)


def _not_sampled(identifier: str) -> Exclusion:
    return {"id": identifier, "stage": "sample", "reason": "beyond max_sentences"}


def _is_punctuated(words: pa.ChunkedArray) -> bool:
    """Whether there is a mark for at least one sentence in ten."""
    return 10 * pc.sum(pc.match_substring_regex(pc.list_flatten(words), "[.,;?!]")).as_py() >= len(words)


def _lifts(symbols: pa.ChunkedArray) -> Account:
    """Of dependency trees, the share of arcs that were lifted. Each arc is a phrase, and so is each tree's ROOT."""
    counts = {row["values"]: row["counts"] for row in pc.value_counts(pc.list_flatten(symbols)).to_pylist()}
    if TOP_PHRASE not in counts:
        return {}
    lifted = sum(count for symbol, count in counts.items() if symbol.endswith(LIFTED))
    return {"lifted_share": lifted / max(1, counts[CLOSE] - len(symbols))}


def account_of(corpus: Gathered, grouping: str, folds: Folds, is_parsed: bool) -> Account:
    stages = Counter(row["stage"] for row in corpus.excluded)
    sources = pc.value_counts(pc.list_flatten(corpus.kept["syllable_source"])).to_pylist()
    found: Account = {
        "input": len(corpus.kept) + len(corpus.excluded),
        "kept": len(corpus.kept),
        "left_out": {stage: stages[stage] for stage in STAGES if stages[stage]},
        "speakers": len(pc.unique(corpus.kept["speaker"])),
        "parsed_without_punctuation": is_parsed and not _is_punctuated(corpus.kept["words"]),
        "too_few": folds.distinct < FEWEST_TRUSTED,
        "grouping": grouping,
        "syllable_sources": {row["values"]: row["counts"] for row in sources},
    }
    found |= _lifts(corpus.kept["symbols"])
    return found if folds.text is None else found | {"texts": folds.distinct}
