"""The registry of corpus formats."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from prosyntax.corpora import audio, burnc, candor, libritts, ravdess, synthetic, textgrid, timit, word_table
from prosyntax.files.schemas import Row


@dataclass(frozen=True)
class Format:
    """`read` takes a corpus's settings, and gives UTTERANCES. `keys` are the settings that it reads."""

    read: Callable[[Mapping[str, Any]], Iterable[Row] | pa.Table]
    keys: tuple[str, ...]
    needs_aligner: bool = False
    shard_by: str = "speaker"
    repeats_texts: bool = False
    """Its speakers all read the same sentences, which would be in training and test folds alike."""


_SPEAKER = ("speaker", "speaker_pattern")

FORMATS = {
    "audio": Format(audio.read, ("path", *_SPEAKER), needs_aligner=True),
    "burnc": Format(burnc.read, ("path",), needs_aligner=True, repeats_texts=True),
    "candor": Format(candor.read, ("path", "transcript"), needs_aligner=True, shard_by="recording"),
    "libritts": Format(libritts.read, ("path", "subsets", "alignments"), needs_aligner=True),
    "ravdess": Format(ravdess.read, ("path",), needs_aligner=True, repeats_texts=True),
    "synthetic": Format(synthetic.read, ("grammar", "sentences", "effect", "seed")),
    "textgrid": Format(textgrid.read, ("path", "transcripts", "audio", *_SPEAKER)),
    "timit": Format(timit.read, ("path",), repeats_texts=True),
    "word_table": Format(word_table.read, ("path", "audio", "speaker")),
}
