"""Prominence and boundary strength by continuous wavelet analysis (Suni et al. 2017).

Pitch, energy and duration are multiplied into one signal. A word's prominence is its strongest line
of maxima across scales. A boundary's strength is the strongest line of minima between two words' peaks.
"""

import numpy as np
from scipy import interpolate, ndimage

from prosyntax.files.ragged import Floats, Ints
from prosyntax.files.schemas import FRAME_S
from prosyntax.prosody.phones import phones_of
from prosyntax.prosody.scalogram import lines_of_maxima, scalogram
from prosyntax.prosody.spoken import Spoken, filled

_PROMINENCE_OCTAVES, _BOUNDARY_OCTAVES = (-2, 1), (-1, 2)
"""The scales that are searched, from that of the sentence's mean word."""
_OCTAVE_STEP, _FLAT = 0.25, 1e-9
_DIP_FRAMES, _SMOOTHING_FRAMES, _TREND_FRAMES = 5, 2, 130


def _standard(values: Floats) -> Floats:
    return (values - values.mean()) / (values.std() if np.ptp(values) > _FLAT else np.inf)


def _unit(values: Floats) -> Floats:
    """From 0 to 1. A flat signal is all 1, so that it leaves a product as it is."""
    return (values - values.min()) / np.ptp(values) if np.ptp(values) > _FLAT else np.ones(len(values))


def _envelope(values: Floats) -> Floats:
    """Smoothed, and with short dips filled, since consonants make those."""
    return _unit(ndimage.gaussian_filter1d(ndimage.grey_closing(values, _DIP_FRAMES), _SMOOTHING_FRAMES))


def _duration_signal(first: Floats, end: Floats, frames: int) -> Floats:
    """A curve through each unit's log duration at its middle, and through the least of them in each pause."""
    heights, paused = np.log1p(2 * (end - first)), first[1:] - end[:-1] > 1.5
    times = np.concatenate([[-1, frames], (first + end) / 2, ((first[1:] + end[:-1]) / 2)[paused]])
    values = np.concatenate([np.full(2, heights.mean()), heights, np.full(paused.sum(), heights.min())])
    times, kept = np.unique(times, return_index=True)
    curve = interpolate.pchip_interpolate(times, values[kept], np.arange(frames))
    return _standard(ndimage.gaussian_filter1d(curve, _SMOOTHING_FRAMES))


def _signals(sentence: Spoken, first: Floats, end: Floats) -> tuple[Floats, Floats]:
    """For peaks and for valleys. The product is near zero in any weak word, so valleys need the sum as well."""
    pitch = _envelope(filled(sentence.track("f0")))
    loudness = _envelope(10 ** (sentence.track("mid_energy") / 60))  # The cube root of the amplitude.
    duration = _duration_signal(first, end, len(pitch))
    if (phones := phones_of(sentence)).labels:
        starts, ends = (first[0] + (times - sentence.starts[0]) / FRAME_S for times in (phones.starts, phones.ends))
        duration += _duration_signal(starts, ends, len(pitch))
    product = pitch * loudness * _unit(duration)
    hills = _standard(product - ndimage.gaussian_filter1d(product, _TREND_FRAMES))
    return hills, _standard(2 * hills + _standard(pitch) + _standard(loudness))


def _lines(signal: Floats, word_frames: float, octaves: tuple[int, int]) -> tuple[Ints, Floats]:
    """Each line's frame and mean amplitude. As in the usual transform, a row grows with the root of its scale."""
    relative = 2 ** np.arange(*octaves, _OCTAVE_STEP)
    rows = scalogram(signal, word_frames * relative) * relative[:, None] ** 0.5
    frames, strengths = lines_of_maxima(rows, reach=(8 * word_frames * relative) ** 0.5)
    return frames, strengths / len(relative)


def _strongest(frames: Ints, strengths: Floats, first: Floats, end: Floats) -> tuple[Floats, Floats]:
    """Each stretch's strongest line and its frame; zero and the middle where it has none."""
    inside = (first[:, None] <= frames) & (frames < end[:, None])
    table = np.column_stack([np.zeros(len(first)), inside * strengths])
    best = table.argmax(axis=1)
    return table.max(axis=1), np.where(best, np.append(0, frames)[best], (first + end) / 2)


def measure(sentence: Spoken) -> Floats:
    """Each word's prominence, and the strength of the boundary after it, which the last word lacks."""
    if not sentence.voiced.any():
        return np.full((len(sentence.starts), 2), np.nan)
    first, end = (edge.astype(np.float64) for edge in sentence.word_frames)
    (hills, valleys), word_frames = _signals(sentence, first, end), max(1, (end - first).mean())
    prominence, peaks = _strongest(*_lines(hills, word_frames, _PROMINENCE_OCTAVES), first, end)
    boundary = _strongest(*_lines(-valleys, word_frames, _BOUNDARY_OCTAVES), peaks[:-1], peaks[1:])[0]
    values = np.column_stack([prominence, np.append(boundary, np.nan)])
    return sentence.spread(values[sentence.audible], sentence.audible)
