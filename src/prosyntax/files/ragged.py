"""Sequences of unequal length as one flat array, and as Arrow's lists."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.int64]
_Item = TypeVar("_Item")

ROWS_AT_ONCE = 20_000
"""Python's strings and lists take many times Arrow's memory."""


def batched(items: Iterable[_Item], size: int = ROWS_AT_ONCE) -> Iterator[list[_Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def in_parts(numbers: Ints, size: int) -> list[Ints]:
    """Of this size, but for the last."""
    return np.split(numbers, range(size, len(numbers), size))


def each_list(lists: pa.ChunkedArray) -> Iterator[list[Any]]:
    for first in range(0, len(lists), ROWS_AT_ONCE):
        yield from lists.slice(first, ROWS_AT_ONCE).to_pylist()


def encoded(texts: pa.ChunkedArray) -> tuple[Ints, pa.Array]:
    """A code for each text, and the distinct texts in order of first appearance."""
    distinct = pc.unique(texts)
    return pc.index_in(texts, distinct).to_numpy(), distinct


def flat(lists: pa.ChunkedArray) -> NDArray[Any]:
    """The values of a column of lists, joined."""
    return np.concatenate([chunk.flatten().to_numpy(zero_copy_only=False) for chunk in lists.chunks])


def list_lengths(lists: pa.ChunkedArray) -> NDArray[np.int64]:
    return pc.list_value_length(lists).fill_null(0).to_numpy().astype(np.int64)


def starts_of(lengths: Ints) -> Ints:
    """Where each of several joined sequences starts."""
    return np.cumsum(lengths) - lengths


def per_sentence(values: NDArray[Any], lengths: NDArray[np.int64]) -> pa.Array:
    """Joined values as a column of lists."""
    return pa.ListArray.from_arrays(np.concatenate([[0], np.cumsum(lengths)]), values)


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges start, ..., start + length - 1, joined."""
    ends = np.cumsum(lengths)
    return np.arange(lengths.sum()) + np.repeat(starts - ends + lengths, lengths)
