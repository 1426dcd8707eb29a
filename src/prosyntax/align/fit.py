"""How well the sound of each word fits the phones that the aligner gave it.

This is goodness of pronunciation (Witt and Young 2000), by a small model that is learned from the alignments
themselves: a Gaussian for each phone, with one shared covariance, over cepstra. A frame's fit is the log likelihood of
its own phone less that of the likeliest, so 0 is best. Unlike the aligner's own likelihood, it hardly depends on the
voice, the room or the acoustic model, and it needs no knowledge of the language.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from prosyntax.files.ragged import Floats
from prosyntax.files.recordings import RATE, Samples
from prosyntax.files.schemas import FRAME_S, Timing
from prosyntax.files.textgrids import Interval
from prosyntax.language.words import UNKNOWN

_STEP_S = 2 * FRAME_S
_WINDOW, _BANDS, _CEPSTRA = 400, 24, 13
_WIDTH = 3 * _CEPSTRA
_BAND_EDGES_HZ = (60, 7600)
_FLOOR, _SPEECH_RANGE = 1e-5, 4
"""Against a clip's loud frames: the share of their power that stands for silence, and the range of speech in nats."""
_RIDGE = 0.01
_SILENCE, _UNKNOWN = 0, -1
_LOUD = 0.25
"""A frame of a pause is loud if it has this share of the power that the clip's phones typically have."""
_FRAMES_TO_LEARN_FROM = 45 / _STEP_S
"""With less speech, the model learns any alignment by heart."""

Frames = NDArray[Any]
_FRAME = np.dtype([("cepstra", np.float32, _WIDTH), ("power", np.float32), ("phone", np.int16)])


@cache
def _filters() -> tuple[Samples, Floats]:
    """Mel bands, and the cosine transform."""
    mels, edges = np.log1p(np.fft.rfftfreq(_WINDOW, 1 / RATE) / 700), np.log1p(np.divide(_BAND_EDGES_HZ, 700))
    corners = sliding_window_view(np.linspace(edges[0], edges[1], _BANDS + 2), 3)
    bands = np.column_stack([np.interp(mels, own, [0, 1, 0]) for own in corners]).astype(np.float32)
    return bands, np.cos(np.pi * np.outer(np.arange(_BANDS) + 0.5, np.arange(_CEPSTRA)) / _BANDS)


def _frames(samples: Samples) -> Frames:
    """Each has its own cepstrum and its neighbours', less the clip's mean, and as yet no phone."""
    (bands, cosines), step = _filters(), round(_STEP_S * RATE)
    windows = sliding_window_view(np.pad(samples, ((_WINDOW - step) // 2, _WINDOW)), _WINDOW)[::step]
    spectrum = np.fft.rfft(windows * np.hanning(_WINDOW).astype(np.float32))
    power = (spectrum.real**2 + spectrum.imag**2) @ bands
    levels = np.log(power + _FLOOR * np.quantile(power.mean(axis=1), 0.95) + 1e-12)
    loudness = levels.mean(axis=1)
    levels -= levels[loudness > np.quantile(loudness, 0.95) - _SPEECH_RANGE].mean(axis=0)
    cepstra = np.pad(levels @ cosines, ((1, 1), (0, 0)), "edge")
    frames = np.zeros(len(power), _FRAME)
    frames["cepstra"], frames["power"] = np.hstack([cepstra[:-2], cepstra[1:-1], cepstra[2:]]), power.sum(axis=1)
    return frames


def _during(start: float, end: float) -> slice:
    return slice(round(start / _STEP_S + 0.01), round(end / _STEP_S + 0.01))


def _longest_run(flags: NDArray[np.bool_]) -> int:
    return int(np.diff(np.flatnonzero(np.r_[True, ~flags, True])).max()) - 1


class PhoneModel:
    """It learns from all clips before it scores any. It keeps only sums, so memory stays flat."""

    def __init__(self) -> None:
        self.numbers = {"": _SILENCE}
        self.counts, self.sums = np.zeros(0), np.zeros((0, _WIDTH))
        self.products = np.zeros((_WIDTH, _WIDTH))

    def _number(self, phone: str) -> int:
        """Stress makes no other phone."""
        return _UNKNOWN if phone in UNKNOWN else self.numbers.setdefault(phone.rstrip("012"), len(self.numbers))

    def learn(self, samples: Samples, phones: Sequence[Interval]) -> Frames:
        """Returns the clip's frames, for `score`."""
        frames = _frames(samples)
        for phone in phones:
            frames["phone"][_during(phone.start, phone.end)] = self._number(phone.label)
        known = frames[frames["phone"] != _UNKNOWN]
        features, new = known["cepstra"].astype(np.float64), len(self.numbers) - len(self.counts)
        members = known["phone"] == np.arange(len(self.numbers))[:, None]
        self.counts = np.pad(self.counts, (0, new)) + members.sum(axis=1)
        self.sums = np.pad(self.sums, ((0, new), (0, 0))) + members @ features
        self.products += features.T @ features
        return frames

    @cached_property
    def _discriminant(self) -> tuple[Floats, Floats]:
        means = self.sums / np.maximum(self.counts, 1)[:, None]
        covariance = (self.products - self.sums.T @ means) / max(1, self.counts.sum())
        weights = np.linalg.solve(covariance + _RIDGE * np.eye(_WIDTH), means.T)
        return weights, np.where(self.counts > 0, -0.5 * (means * weights.T).sum(axis=1), -np.inf)

    def score(self, frames: Frames, times: Floats) -> Timing:
        """The `fits` and `loud_pauses` of words, from a row of start and end in the clip for each."""
        (weights, biases), phones = self._discriminant, frames["phone"]
        likelihoods = frames["cepstra"] @ weights + biases
        fits = likelihoods[np.arange(len(phones)), phones] - likelihoods.max(axis=1)
        is_scored = (phones > _SILENCE) & (self.counts[1:].sum() >= _FRAMES_TO_LEARN_FROM)
        is_loud = frames["power"] > _LOUD * np.median(frames["power"][phones != _SILENCE])
        spans, words = (
            [_during(start, end) if end > start else slice(0) for start, end in times.tolist()],
            times.tolist(),
        )
        pauses = [_longest_run(is_loud[_during(a[1], b[0])]) if b[0] > a[1] else 0 for a, b in pairwise(words)]
        return {
            "fits": [float(own.mean()) if len(own := fits[span][is_scored[span]]) else np.nan for span in spans],
            "loud_pauses": [0, *(_STEP_S * count for count in pauses)],
        }
