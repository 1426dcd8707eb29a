"""An example's pitch contour, and its speech as a small clip."""

import base64
import io
import math
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import soundfile

from prosyntax.errors import Unusable
from prosyntax.files.recordings import RATE, with_recordings
from prosyntax.files.schemas import FRAME_S, Row, Utterance
from prosyntax.report.examples.stored import Pitch, Sentence

_ROWS_AT_ONCE = 500
_MARGIN_S, _LONGEST_CLIP_S = 0.1, 30
_PEAK = 0.8
_COMPRESSION = 0.85
"""About 32 kbit/s. Every browser plays MP3."""


def _rows_of(files: Sequence[Path], columns: list[str], wanted: Collection[str]) -> Iterator[Row]:
    """The rows whose first column has a wanted value. A file that has none is not read any further."""
    key, values = columns[0], pa.array(wanted, pa.string())
    for path in files:
        with pq.ParquetFile(path) as file:
            if pc.any(pc.is_in(file.read([key])[key], values)).as_py():
                for batch in file.iter_batches(_ROWS_AT_ONCE, columns=columns):
                    yield from batch.filter(pc.is_in(batch[key], values)).to_pylist()


def add_pitch(by_utterance: dict[str, list[Sentence]], tracks: Sequence[Path]) -> None:
    for row in _rows_of(tracks, ["utterance", "start", "f0", "reason"], list(by_utterance)):
        for sentence in () if row["reason"] else by_utterance[row["utterance"]]:
            first, end = (
                max(0, math.ceil((time - row["start"]) / FRAME_S)) for time in (sentence.starts[0], sentence.ends[-1])
            )
            hertz = [None if math.isnan(f0) else round(f0, 1) for f0 in row["f0"][first:end]]
            sentence.pitch = Pitch(start=row["start"] + first * FRAME_S, hertz=hertz)


def _as_mp3(samples: np.ndarray) -> str:
    buffer, level = io.BytesIO(), float(np.abs(samples).max(initial=0)) or 1
    soundfile.write(
        buffer, samples * (_PEAK / level), RATE, format="MP3", compression_level=_COMPRESSION, bitrate_mode="CONSTANT"
    )
    return base64.b64encode(buffer.getvalue()).decode()


def add_clips(by_utterance: dict[str, list[Sentence]], manifests: Sequence[Path]) -> None:
    """Each from its speaker's channel. A sentence whose recording cannot be read, or which is very slow, gets none."""
    for row in _rows_of(manifests, ["id", "audio", "channel"], list(by_utterance)):
        for sentence in by_utterance[row["id"]]:
            start, end = max(0, sentence.starts[0] - _MARGIN_S), sentence.ends[-1] + _MARGIN_S
            said: Utterance = {"audio": row["audio"], "channel": row["channel"], "start": start, "end": end}
            for _, recording in with_recordings([said] if end - start <= _LONGEST_CLIP_S else []):
                try:
                    sentence.audio = _as_mp3(recording.stretch(said).samples())
                except Unusable as error:
                    print(f"{sentence.sentence_id} cannot be heard: {error}")
