"""Where each utterance lies in a stored representation."""

import math
from collections.abc import Sequence
from pathlib import Path

import pyarrow.compute as pc

from prosyntax.files.tables import read_table
from prosyntax.mpm.probing.settings import frames_per_vector


def places(tracks: Sequence[Path], representation: str) -> dict[str, slice]:
    """The rows of each utterance that has tracks, in the order of the files."""
    rows, end = {}, 0
    for table in (read_table(path, ["utterance", "clipped"]).drop_null() for path in tracks):
        lengths = pc.list_value_length(table["clipped"]).to_pylist()
        for utterance, frames in zip(table["utterance"].to_pylist(), lengths, strict=True):
            rows[utterance] = slice(end, end := end + math.ceil(frames / frames_per_vector(representation)))
    return rows
