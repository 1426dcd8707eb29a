"""Building and amending a table of utterances."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.config.limits import MOST_UNCUT_WORDS
from prosyntax.files.schemas import Utterance, schema_of


def amended(table: pa.Table, **columns: Any) -> pa.Table:
    return pa.table({name: columns.get(name, table[name]) for name in table.column_names}, schema_of(Utterance))


def usable(table: pa.Table) -> pa.ChunkedArray:
    return pc.is_null(table["reason"])


def has_long_recordings(table: pa.Table) -> bool:
    """Whether `align.passages.long_recordings` would find any, if they are to be aligned."""
    is_long = pc.field("is_turn").is_valid() | (pc.list_value_length(pc.field("words")) > MOST_UNCUT_WORDS)
    return bool(len(table.filter(is_long & pc.field("start").is_null() & pc.field("reason").is_null())))


def leave_out(table: pa.Table, where: Any, reason: Any, stage: str = "read") -> pa.Table:
    """Give the reason, or each its own, to those of the chosen utterances that have none yet."""
    new = pc.and_(
        pc.fill_null(pa.chunked_array([where]) if isinstance(where, pa.Array) else where, False), usable(table)
    )
    return amended(table, reason=pc.if_else(new, reason, table["reason"]), stage=pc.if_else(new, stage, table["stage"]))


def left_out(identifier: str, reason: object) -> Utterance:
    return {"id": identifier, "stage": "read", "reason": str(reason)}
