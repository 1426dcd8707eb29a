"""Join the runs of all folds and repeats into one surprisal per sentence."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.errors import InputError
from prosyntax.files.ragged import flat, list_lengths, per_sentence

_MEANS = ("nats", "illegal", "ill_formed", "inflation", "steps")


def labelled(scores: pa.Table, held_out: pa.Table, repeat: int, converged: bool) -> pa.Table:
    """One run's scores, with the ids of its sentences and what `collect` needs to know of the run."""
    run = {"repeat": np.full(len(scores), repeat), "converged": np.full(len(scores), converged)}
    keys = {name: held_out[name] for name in ("sentence_id", "fold")}
    return pa.table(keys | run | {name: scores[name] for name in scores.column_names})


def collect(runs: Sequence[pa.Table], folds: pa.Table) -> pa.Table:
    """Means over the repeats, in the order of `folds`. Each repeat must score each sentence once."""
    joined = pa.concat_tables(runs).sort_by("sentence_id")
    repeats = [joined.filter(pc.equal(joined["repeat"], r)) for r in sorted(joined["repeat"].unique().to_pylist())]
    keys = folds.select(["sentence_id", "fold"])
    if not all(repeat.select(keys.column_names).equals(keys) for repeat in repeats):
        raise InputError("The folds' scores do not cover each sentence once; delete them and run again.")
    columns = {name: keys[name] for name in keys.column_names}
    columns |= {name: np.mean([repeat[name].to_numpy() for repeat in repeats], axis=0) for name in _MEANS}
    by_repeat = np.column_stack([repeat["nats"].to_numpy() for repeat in repeats])
    columns["nats_by_repeat"] = per_sentence(by_repeat.ravel(), np.full(len(keys), len(repeats)))
    by_symbol = np.mean([flat(repeat["symbol_nats"]) for repeat in repeats], axis=0)
    columns["symbol_nats"] = per_sentence(by_symbol, list_lengths(repeats[0]["symbol_nats"]))
    columns["converged"] = np.all([repeat["converged"].to_numpy() for repeat in repeats], axis=0)
    return pa.table(columns)
