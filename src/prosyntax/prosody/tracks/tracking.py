"""The tracks of a shard: pitch, voicing and energy at 10 ms, for every later stage to share."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import cast

import numpy as np
from numpy.typing import NDArray

from prosyntax.align.passages import in_pieces, placed
from prosyntax.errors import Unusable
from prosyntax.files.recordings import Samples, Stretch, with_recordings
from prosyntax.files.schemas import FRAME_S, SILENCE_DB, Passage, Row, Tracks, Utterance
from prosyntax.prosody.tracks.pitch import (
    WIDEST_RANGE,
    Range,
    Tracker,
    speaker_range,
    track_pitch,
    without_octave_errors,
)
from prosyntax.prosody.tracks.settings import VoiceWithin, voice_of
from prosyntax.prosody.tracks.spectrum import band_levels

_BLOCK_FRAMES, _OVERLAP_FRAMES = 3000, 50
_RANGE_FRAMES, _RANGE_UTTERANCES = 3000, 12
_QUIETEST_VOICE_DB = 35
"""Below a block's loud frames. Periodic sound that is quieter is hum, or another speaker's echo."""
_CLIPPING_LEVEL = 0.3


def _clipped(original: Samples, rate: int, frames: int) -> NDArray[np.bool_]:
    """Frames in which the wave is flat, for three samples or more, at its greatest height."""
    size = np.abs(original)
    top = np.flatnonzero(size[:-2] >= max(_CLIPPING_LEVEL, 0.999 * size.max(initial=0)))
    flat = top[(original[top] == original[top + 1]) & (original[top] == original[top + 2])]
    return np.isin(np.arange(frames), np.rint(flat / rate / FRAME_S))


def _block(stretch: Stretch, first: int, end: int, tracker: Tracker, limits: Range) -> Row:
    """Frames `first` to `end` of a stretch, analysed with some sound on either side."""
    lead = min(first, _OVERLAP_FRAMES)
    start = stretch.start + (first - lead) * FRAME_S
    original = stretch.original(start, min(stretch.end, stretch.start + (end + _OVERLAP_FRAMES) * FRAME_S))
    samples = stretch.at_16_khz(original)
    if len(original) < 0.06 * stretch.file.samplerate:
        raise Unusable("the audio ends before its header says that it does")
    levels = band_levels(samples)
    energy = levels["energy"]
    f0 = track_pitch(samples, tracker, limits, len(energy))
    f0[energy < max(SILENCE_DB, float(np.quantile(energy, 0.98)) - _QUIETEST_VOICE_DB)] = np.nan
    tracks = levels | {"f0": f0.astype(np.float32), "clipped": _clipped(original, stretch.file.samplerate, len(f0))}
    return {name: values[lead : lead + end - first] for name, values in tracks.items()}


def _frames(stretch: Stretch) -> int:
    return math.ceil(round((stretch.end - stretch.start) / FRAME_S, 6))


def _range_of(utterances: Sequence[Utterance], tracker: Tracker) -> Range:
    """From a first pass over about half a minute, spread over the voice's utterances."""
    chosen = utterances[:: math.ceil(len(utterances) / _RANGE_UTTERANCES)]
    found = [np.zeros(0)]
    for utterance, recording in with_recordings(chosen):
        with suppress(Unusable):
            stretch = recording.stretch(utterance)
            length = min(_frames(stretch), _RANGE_FRAMES // len(chosen))
            first = (_frames(stretch) - length) // 2
            found.append(_block(stretch, first, first + length, tracker, WIDEST_RANGE)["f0"])
    return speaker_range(np.concatenate(found))


def _tracks(stretch: Stretch, tracker: Tracker, limits: Range) -> Tracks:
    frames = _frames(stretch)
    starts = range(0, frames, _BLOCK_FRAMES)
    blocks = [_block(stretch, first, min(frames, first + _BLOCK_FRAMES), tracker, limits) for first in starts]
    tracks = {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}
    return cast(Tracks, tracks | {"f0": without_octave_errors(tracks["f0"]), "start": stretch.start})


def track(
    utterances: Iterable[Utterance], tracker: Tracker, within: VoiceWithin, passages: Iterable[Passage] = ()
) -> Iterator[Tracks]:
    """A row for each usable utterance. Long ones are read in blocks, so memory stays flat."""
    pieces = in_pieces(utterances, passages)
    voices = defaultdict(list)
    for piece in (piece for own in pieces.values() for piece in own if not piece["reason"]):
        voices[voice_of(piece, within)].append(piece)
    ranges = {voice: _range_of(members, tracker) for voice, members in voices.items()}
    for utterance, recording in with_recordings(placed(pieces)):
        row: Tracks = {"utterance": utterance["id"], "speaker": utterance["speaker"]}
        try:
            yield row | _tracks(recording.stretch(utterance), tracker, ranges[voice_of(utterance, within)])
        except Unusable as error:
            yield row | {"stage": "tracks", "reason": str(error)}
