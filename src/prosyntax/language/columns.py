"""A whole corpus's words at once."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.files.ragged import encoded, list_lengths, per_sentence


def map_words(function: Callable[[str], str], words: pa.ChunkedArray) -> pa.Array:
    """Lists of words, with the function applied once to each distinct one."""
    codes, written = encoded(pc.list_flatten(words))
    return per_sentence(pa.array(map(function, written.to_pylist()), pa.string()).take(codes), list_lengths(words))
