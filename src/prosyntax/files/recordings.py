"""Stretches of recordings, as one channel at 16 kHz."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from prosyntax.errors import Unusable
from prosyntax.files.schemas import Utterance

RATE = 16_000
_SHORTEST_S = 0.1
_MARGIN_S = 0.25
"""Kept around words whose times are known, so that the analysis windows at their edges are whole."""

Samples = NDArray[np.float32]


@dataclass(frozen=True)
class Stretch:
    """An utterance's part of an open recording, from `start` to `end` in seconds."""

    file: soundfile.SoundFile
    channel: int | None
    start: float
    end: float

    def between(self, start: float, end: float) -> "Stretch":
        """The part of it between two times."""
        return replace(self, start=max(start, self.start), end=min(end, self.end))

    def original(self, start: float, end: float) -> Samples:
        """The samples between two times, at the file's own rate. Without a `channel`, all are mixed."""
        first, last = (min(round(time * self.file.samplerate), self.file.frames) for time in (start, end))
        with _decoding():
            if first != self.file.tell():
                self.file.seek(first)
            frames = np.nan_to_num(self.file.read(last - first, dtype="float32", always_2d=True), posinf=0, neginf=0)
        return frames.mean(axis=1) if self.channel is None else np.ascontiguousarray(frames[:, self.channel])

    def at_16_khz(self, original: Samples) -> Samples:
        return original if self.file.samplerate == RATE else soxr.resample(original, self.file.samplerate, RATE)

    def samples(self) -> Samples:
        return self.at_16_khz(self.original(self.start, self.end))


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (soundfile.LibsndfileError, OSError) as error:
        raise Unusable(f"cannot decode the audio: {error}") from error


def _bounds(utterance: Utterance) -> tuple[float, float]:
    times = [time for time in (*(utterance.get("starts") or ()), *(utterance.get("ends") or ())) if time >= 0]
    if times:
        return max(0, min(times) - _MARGIN_S), max(times) + _MARGIN_S
    return utterance["start"] or 0, np.inf if utterance["end"] is None else utterance["end"]


class Recording:
    """A file that is opened when its first stretch is asked for."""

    def __init__(self, path: str | None) -> None:
        self.path = path
        self.file: soundfile.SoundFile | None = None

    def stretch(self, utterance: Utterance) -> Stretch:
        if not self.path:
            raise Unusable("no audio file")
        with _decoding():
            self.file = self.file or soundfile.SoundFile(self.path)
        start, end = _bounds(utterance)
        length = self.file.frames / self.file.samplerate
        if start > length:
            raise Unusable(f"its times lie beyond the end of the recording: {start:,.1f} s of {length:,.1f} s")
        end = min(end, length)
        if end - start < _SHORTEST_S:
            raise Unusable(f"less than {_SHORTEST_S} seconds of audio")
        if (channel := utterance["channel"]) is not None and self.file.channels < 2:
            raise Unusable("the recording has one channel, but its speakers need one each")
        if channel is not None and channel >= self.file.channels:
            raise Unusable(f"the recording lacks its speaker's channel: {channel + 1} of {self.file.channels}")
        return Stretch(self.file, utterance["channel"], start, end)


def by_file(utterances: Iterable[Utterance]) -> list[list[Utterance]]:
    """Each recording's utterances, in order of time."""
    members = defaultdict(list)
    for utterance in utterances:
        members[utterance["audio"]].append(utterance)
    return [sorted(own, key=_bounds) for own in members.values()]


def with_recordings(utterances: Iterable[Utterance]) -> Iterator[tuple[Utterance, Recording]]:
    """The utterances, in an order in which each file is opened and read once."""
    for members in by_file(utterances):
        recording = Recording(members[0]["audio"])
        try:
            yield from ((utterance, recording) for utterance in members)
        finally:
            if recording.file:
                recording.file.close()
