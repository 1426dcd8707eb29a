"""A whole corpus's words at once."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.files.ragged import encoded, list_lengths, per_sentence


def map_words(function: Callable[[str], str], words: pa.ChunkedArray) -> pa.Array:
    """Lists of words, with the function applied once to each distinct one."""
    codes, written = encoded(pc.list_flatten(words))
    return per_sentence(pa.array(map(function, written.to_pylist()), pa.string()).take(codes), list_lengths(words))


def sample_words(words: pa.ChunkedArray, size: int) -> list[str]:
    """About this many, from sentences that are spread evenly over the corpus."""
    step = max(1, list_lengths(words).sum() // size)
    return pc.list_flatten(words.take(np.arange(0, len(words), step))).to_pylist()[: 2 * size]
