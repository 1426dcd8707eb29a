"""The registry of corpus formats."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from prosyntax.corpora import audio, candor, libritts, synthetic, textgrid, word_table
from prosyntax.tables import Row


@dataclass(frozen=True)
class Format:
    """`read` takes a corpus's settings. `keys` are the settings that it reads; `path` is required."""

    read: Callable[[Mapping[str, Any]], Iterable[Row]]
    keys: tuple[str, ...]
    needs_aligner: bool = False
    shard_by: str = "speaker"


FORMATS = {
    "audio": Format(audio.read, ("path",), needs_aligner=True),
    "candor": Format(candor.read, ("path", "transcript"), needs_aligner=True, shard_by="recording"),
    "libritts": Format(libritts.read, ("path", "subsets", "alignments"), needs_aligner=True),
    "synthetic": Format(synthetic.read, ("grammar", "sentences", "effect", "seed")),
    "textgrid": Format(textgrid.read, ("path", "transcripts", "audio", "speaker")),
    "word_table": Format(word_table.read, ("path",)),
}
