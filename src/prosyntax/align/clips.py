"""Write utterances as the aligner wants them: mono 16-bit WAV at 16 kHz, a folder per speaker."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from prosyntax.align.timings import failed
from prosyntax.errors import Unusable
from prosyntax.hashing import stable_number
from prosyntax.tables import Row
from prosyntax.text.tokens import spoken_form

RATE = 16_000
_BLOCK_FRAMES = 2**19
_SHORTEST_CLIP_S = 0.1


@dataclass(frozen=True)
class Clip:
    """`name` is the clip's path in the aligner's corpus; `offset` its start in the recording."""

    utterance: Row
    name: str
    offset: float


def decode(path: str) -> NDArray[np.int16]:
    """A recording at 16 kHz as frames by channels, decoded in blocks to bound the memory."""
    blocks = []
    try:
        with soundfile.SoundFile(path) as file:
            resampler = soxr.ResampleStream(file.samplerate, RATE, file.channels, dtype="float32")
            last = False
            while not last:
                block = file.read(_BLOCK_FRAMES, dtype="float32", always_2d=True)
                last = len(block) < _BLOCK_FRAMES
                if file.samplerate != RATE:
                    block = resampler.resample_chunk(block, last=last)
                blocks.append(np.rint(np.nan_to_num(block).clip(-1, 1) * 32767).astype(np.int16))
    except (soundfile.LibsndfileError, OSError) as error:
        raise Unusable(f"cannot decode the audio: {error}") from error
    return np.concatenate(blocks)


def _cut(samples: NDArray[np.int16], utterance: Row) -> tuple[NDArray[np.int16], float]:
    first = round((utterance["start"] or 0) * RATE)
    clip = samples[first : None if utterance["end"] is None else round(utterance["end"] * RATE)]
    if len(clip) < _SHORTEST_CLIP_S * RATE:
        raise Unusable(f"less than {_SHORTEST_CLIP_S} seconds of audio")
    if utterance["channel"] is None:
        clip = clip.mean(axis=1).astype(np.int16)
    elif clip.shape[1] < 2:
        raise Unusable("the recording has one channel, but its speakers need one each")
    else:
        clip = clip[:, utterance["channel"]]
    if not clip.any():
        raise Unusable("the audio is silent")
    return clip, first / RATE


def write_clips(utterances: Iterable[Row], folder: Path) -> tuple[list[Clip], list[Row]]:
    """Decode each recording once and write its utterances. Returns the clips and the failures.

    Files are named by hashes, so that no user's text reaches the aligner as a path.
    """
    by_recording = defaultdict(list)
    for utterance in utterances:
        by_recording[utterance["audio"]].append(utterance)
    clips, failures = [], []
    for path, members in by_recording.items():
        try:
            samples = decode(path)
        except Unusable as error:
            failures += [failed(utterance, error) for utterance in members]
            continue
        for utterance in members:
            try:
                clip, offset = _cut(samples, utterance)
            except Unusable as error:
                failures.append(failed(utterance, error))
                continue
            name = f"s{stable_number(utterance['speaker']):x}/u{stable_number(utterance['id']):x}"
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            soundfile.write(folder / f"{name}.wav", clip, RATE, subtype="PCM_16")
            said = " ".join(part for word in utterance["words"] for part in spoken_form(word))
            (folder / f"{name}.lab").write_text(said, encoding="utf-8")
            clips.append(Clip(utterance, name, offset))
    return clips, failures
