"""Write utterances as the aligner wants them: mono 16-bit WAV at 16 kHz, a folder per speaker."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import soundfile

from prosyntax.align.timings import failed
from prosyntax.config.limits import MAX_ALIGNED_MINUTES
from prosyntax.errors import Unusable
from prosyntax.files.hashing import stable_number
from prosyntax.files.recordings import RATE, Recording, by_file, with_recordings
from prosyntax.files.schemas import Timing, Utterance
from prosyntax.language.speech import ENGLISH, Speech
from prosyntax.language.tokens import spoken_form


@dataclass(frozen=True)
class Clip:
    """`name` is the clip's path in the aligner's corpus; `offset` is its start in a recording of this `rate`."""

    utterance: Utterance
    name: str
    offset: float
    rate: int


def _write_clip(utterance: Utterance, recording: Recording, folder: Path, speech: Speech) -> Clip:
    """Files are named by hashes, so that no user's text reaches the aligner as a path."""
    stretch = recording.stretch(utterance)
    if stretch.end - stretch.start > 60 * MAX_ALIGNED_MINUTES:
        raise Unusable(f"over {MAX_ALIGNED_MINUTES} minutes of audio for one transcript; cut it into turns")
    samples = np.rint(stretch.samples().clip(-1, 1) * 32767).astype(np.int16)
    if not samples.any():
        raise Unusable("the audio is silent")
    name = f"s{stable_number(utterance['speaker']):x}/u{stable_number(utterance['id']):x}"
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(folder / f"{name}.wav", samples, RATE, subtype="PCM_16")
    said = " ".join(part for word in utterance["words"] for part in spoken_form(word, speech))
    (folder / f"{name}.lab").write_text(said, encoding="utf-8")
    return Clip(utterance, name, stretch.start, stretch.file.samplerate)


def write_clips(
    utterances: Iterable[Utterance], folder: Path, threads: int = 1, speech: Speech = ENGLISH
) -> tuple[list[Clip], list[Timing]]:
    """Returns the clips and the failures. Each thread decodes one recording at a time."""

    def from_one_file(members: list[Utterance]) -> list[Clip | Timing]:
        written: list[Clip | Timing] = []
        for utterance, recording in with_recordings(members):
            try:
                written.append(_write_clip(utterance, recording, folder, speech))
            except Unusable as error:
                written.append(failed(utterance, error))
        return written

    with ThreadPoolExecutor(threads) as pool:
        results = list(chain.from_iterable(pool.map(from_one_file, by_file(utterances))))
    return [clip for clip in results if isinstance(clip, Clip)], [row for row in results if not isinstance(row, Clip)]
