"""A sentence as it was spoken: its word times, tracks and phones, on its voice's own scales."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from prosyntax.config.limits import MAX_SENTENCE_S, MAX_WORD_S
from prosyntax.files.ragged import Floats, Ints
from prosyntax.files.schemas import FRAME_S, SILENCE_DB, Joined, Timing, Tracks
from prosyntax.prosody.tracks.settings import Normalise, VoiceWithin, voice_of

_FEWEST_FRAMES = 4
_FEWEST_FOR_SCALE = 20
_MOST_CLIPPED = 0.1
_QUIETEST_WORD_DB = 45
_MARGIN_FRAMES = 10


def filled(values: Floats) -> Floats:
    """With each gap bridged by a straight line, and the ends held."""
    known = np.flatnonzero(~np.isnan(values))
    return np.interp(np.arange(len(values)), known, values[known]) if len(known) else values


def _scale(values: Iterable[Floats]) -> tuple[float, float]:
    """The mean and standard deviation; both missing if there is too little to go by."""
    joined = np.concatenate([np.zeros(0), *values])
    joined = joined[~np.isnan(joined)]
    enough = len(joined) >= _FEWEST_FOR_SCALE and joined.std() > 1e-6
    return (float(joined.mean()), float(joined.std())) if enough else (np.nan, np.nan)


@dataclass(eq=False)
class Voice:
    """The sentences that are normalised together. `memory` keeps what a family works out for all of them."""

    sentences: list["Spoken"] = field(default_factory=list)
    memory: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def pitch_scale(self) -> tuple[float, float]:
        return _scale(s.log_f0[s.in_words] for s in self.sentences if not s.unheard)

    @cached_property
    def energy_scale(self) -> tuple[float, float]:
        return _scale(s.track("energy")[s.in_words] for s in self.sentences if not s.unheard)


@dataclass(eq=False)
class Spoken:
    """`tracks` and `timing` are the whole utterance's. Frames count from the sentence's own first."""

    starts: Floats
    ends: Floats
    tracks: Tracks | None
    timing: Timing | None
    voice: Voice
    scale: Voice
    """Whose mean and deviation z-score the tracks: the voice's, or the utterance's own."""

    @property
    def unheard(self) -> str | None:
        """Why the sentence has no tracks to measure, if it has none."""
        if not self.tracks or self.tracks["reason"]:
            return str(self.tracks["reason"]) if self.tracks else "no audio"
        if self.ends[-1] - self.starts[0] > MAX_SENTENCE_S:
            return f"the sentence lasts over {MAX_SENTENCE_S} seconds"
        if self.starts[0] >= self.tracks["start"] + len(self.tracks["f0"]) * FRAME_S:
            return "the audio ends before the sentence starts"
        return None

    @cached_property
    def _frames(self) -> tuple[slice, Ints, Ints]:
        assert self.tracks
        first, end = (np.rint((t - self.tracks["start"]) / FRAME_S).astype(np.int64) for t in (self.starts, self.ends))
        origin = max(0, min(first[0], len(self.tracks["f0"]) - 1) - _MARGIN_FRAMES)
        return slice(origin, max(origin + 1, end[-1] + _MARGIN_FRAMES)), first - origin, end - origin

    def track(self, name: Literal["f0", "energy", "low_energy", "mid_energy", "clipped"]) -> Floats:
        assert self.tracks
        return np.asarray(self.tracks[name][self._frames[0]], np.float64)

    @cached_property
    def word_frames(self) -> tuple[Ints, Ints]:
        """Each word's first frame and the one after its last, within the audio that there is."""
        last = len(self.track("f0"))
        return self._frames[1].clip(0, last), self._frames[2].clip(0, last)

    def count(self, frames: NDArray[np.bool_]) -> Ints:
        """How many of these frames each word has."""
        totals = np.concatenate([[0], np.cumsum(frames)])
        return totals[self.word_frames[1]] - totals[self.word_frames[0]]

    @property
    def in_words(self) -> NDArray[np.bool_]:
        size = len(self.track("f0")) + 1
        first, end = (np.bincount(edge, minlength=size) for edge in self.word_frames)
        return np.cumsum(first - end)[:-1] > 0

    @cached_property
    def audible(self) -> NDArray[np.bool_]:
        """The words that can be measured: not silent, clipped, cut off by the file's end, too short or too long."""
        energy, length = self.track("energy"), self._frames[2] - self._frames[1]
        heard = self.count(energy > max(SILENCE_DB, energy.max() - _QUIETEST_WORD_DB))
        whole = self.word_frames[1] - self.word_frames[0] >= length - 1
        clean = self.count(self.track("clipped") > 0) <= _MOST_CLIPPED * length
        scalable = not np.isnan(self.scale.energy_scale[0])
        return (heard >= _FEWEST_FRAMES) & whole & clean & (length <= MAX_WORD_S / FRAME_S) & scalable

    @cached_property
    def voiced(self) -> NDArray[np.bool_]:
        """The audible words that have a pitch contour."""
        return self.audible & (self.count(~np.isnan(self.pitch)) >= _FEWEST_FRAMES)

    @property
    def log_f0(self) -> Floats:
        return np.log(self.track("f0"))

    @property
    def pitch(self) -> Floats:
        """Log F0 as z-scores, NaN where unvoiced."""
        mean, deviation = self.scale.pitch_scale
        return (self.log_f0 - mean) / deviation

    @property
    def intensity(self) -> Floats:
        mean, deviation = self.scale.energy_scale
        return (self.track("energy") - mean) / deviation

    def by_word(self, values: Floats, words: NDArray[np.bool_]) -> Floats:
        """A row of frames for each of the chosen words, padded with NaN."""
        first, end = (edge[words, None] for edge in self.word_frames)
        frames = first + np.arange((end - first).max(initial=1))
        return np.where(frames < end, values[frames.clip(max=len(values) - 1)], np.nan)

    def contours(self, points: int) -> Floats:
        """Each voiced word's pitch at evenly spaced points, from its first voiced frame to its last."""
        pitch = self.pitch
        first, last = voiced_edges(self.by_word(pitch, self.voiced))
        frames = (self.word_frames[0][self.voiced] + first)[:, None] + np.outer(last - first, np.linspace(0, 1, points))
        return np.interp(frames, np.arange(len(pitch)), filled(pitch))

    def spread(self, values: Floats, words: NDArray[np.bool_]) -> Floats:
        """Rows for the chosen words as rows for all words, missing for the others."""
        result = np.full((len(self.starts), *values.shape[1:]), np.nan)
        result[words] = values
        return result


def voiced_edges(rows: Floats) -> tuple[Ints, Ints]:
    """The first and last place in each row that is not missing."""
    known = ~np.isnan(rows)
    return known.argmax(axis=1), rows.shape[1] - 1 - known[:, ::-1].argmax(axis=1)


def spoken_sentences(
    sentences: Iterable[Joined],
    tracks: Iterable[Tracks],
    timings: Iterable[Timing] = (),
    normalise: Normalise = "speaker",
    within: VoiceWithin = "speaker",
) -> list[Spoken]:
    """Sentences with their utterances' tracks and phones."""
    tracks_of = {row["utterance"]: row for row in tracks}
    timing_of = {row["utterance"]: row for row in timings}
    voices: dict[object, Voice] = defaultdict(Voice)
    spoken = []
    for row in sentences:
        voice = voices[voice_of(row, within)]
        scale = voice if normalise == "speaker" else voices[row["utterance"]]
        own = tracks_of.get(row["utterance"]), timing_of.get(row["utterance"])
        spoken.append(Spoken(np.asarray(row["starts"]), np.asarray(row["ends"]), *own, voice, scale))
        for group in {voice, scale}:
            group.sentences.append(spoken[-1])
    return spoken
