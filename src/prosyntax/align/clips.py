"""Write utterances as the aligner wants them: mono 16-bit WAV at 16 kHz, a folder per speaker."""

import math
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import soundfile

from prosyntax.align.passages import ASK_FOR_TURNS
from prosyntax.align.timings import failed
from prosyntax.config.limits import MAX_ALIGNED_MINUTES, MAX_UNCUT_S
from prosyntax.errors import Unusable
from prosyntax.files.hashing import stable_number
from prosyntax.files.recordings import RATE, Recording, Samples, by_file, with_recordings
from prosyntax.files.schemas import FRAME_S, Timing, Utterance
from prosyntax.language.speech import ENGLISH, Speech
from prosyntax.language.tokens import spoken_form

_LEVEL_FRAME = round(FRAME_S * RATE)
_LOUD_LEVEL, _QUIETEST_SPEECH_DB, _KEPT_SILENCE_FRAMES = 0.12, 35, 30


@dataclass(frozen=True)
class Clip:
    """`name` is the clip's path in the aligner's corpus; `offset` is its start in a recording of this `rate`.

    `end` is that of the recording if the utterance has all of it, and otherwise unknown.
    """

    utterance: Utterance
    name: str
    offset: float
    end: float
    rate: int


def dictionary_words(words: Iterable[str], speech: Speech = ENGLISH) -> list[str]:
    return [part for word in words for part in spoken_form(word, speech)]


def with_context(utterance: Utterance) -> list[str]:
    """All the words in its stretch of audio."""
    return [*(utterance.get("words_before") or ()), *utterance["words"], *(utterance.get("words_after") or ())]


def _levelled(samples: Samples) -> tuple[Samples, float]:
    """At one loudness and without long silence at its ends, and the seconds that were cut from its start.

    The aligner normalises by each speaker's mean, which both would shift.
    """
    frames = samples[: len(samples) // _LEVEL_FRAME * _LEVEL_FRAME].reshape(-1, _LEVEL_FRAME)
    levels = np.sqrt(np.square(frames).mean(axis=1))
    if not levels.any():
        raise Unusable("the audio is silent")
    loud = float(np.quantile(levels[levels > 0], 0.95))
    audible = np.flatnonzero(levels > loud * 10 ** (-_QUIETEST_SPEECH_DB / 20))
    first, last = max(0, int(audible[0]) - _KEPT_SILENCE_FRAMES), audible[-1] + _KEPT_SILENCE_FRAMES
    return samples[first * _LEVEL_FRAME : last * _LEVEL_FRAME] * (_LOUD_LEVEL / loud), first * FRAME_S


def _write_clip(utterance: Utterance, recording: Recording, folder: Path, speech: Speech) -> Clip:
    """Files are named by hashes, so that no user's text reaches the aligner as a path."""
    stretch, is_whole = recording.stretch(utterance), utterance["end"] is None
    if is_whole and stretch.end > MAX_UNCUT_S:
        raise Unusable(f"over {MAX_UNCUT_S} s of audio for one transcript; {ASK_FOR_TURNS}")
    if stretch.end - stretch.start > 60 * MAX_ALIGNED_MINUTES:
        raise Unusable(f"over {MAX_ALIGNED_MINUTES} minutes of audio for one turn")
    samples, skipped = _levelled(stretch.samples())
    name = f"s{stable_number(utterance['speaker']):x}/u{stable_number(utterance['id']):x}"
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(folder / f"{name}.wav", np.rint(samples.clip(-1, 1) * 32767).astype(np.int16), RATE)
    (folder / f"{name}.lab").write_text(" ".join(dictionary_words(with_context(utterance), speech)), encoding="utf-8")
    end = stretch.end if is_whole else math.nan
    return Clip(utterance, name, stretch.start + skipped, end, stretch.file.samplerate)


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
