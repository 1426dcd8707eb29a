"""The trees of the kept sentences, written in one way."""

from collections.abc import Callable

import pyarrow as pa

from prosyntax.files.ragged import ROWS_AT_ONCE
from prosyntax.files.schemas import STRUCTURE
from prosyntax.syntax.trees import Linearised


def structure_table(reduce: Callable[[Linearised], Linearised], kept: pa.Table) -> pa.Table:
    batches = []
    for batch in kept.to_batches(ROWS_AT_ONCE):
        full = map(Linearised, batch["symbols"].to_pylist(), batch["advance"].to_pylist())
        symbols, advance = zip(*map(reduce, full), strict=True)
        batches.append(pa.record_batch([batch["sentence_id"], symbols, advance], schema=STRUCTURE))
    return pa.Table.from_batches(batches)
