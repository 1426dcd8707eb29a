"""Momel (Hirst and Espesser 1993): a contour as targets that a quadratic spline joins."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from prosyntax.files.ragged import Floats
from prosyntax.prosody.spoken import Spoken

_REACH, _PARTITION_REACH = 15, 10
"""Half of the regression window of 300 ms, and of the partition window of 200 ms."""
_TOLERANCE = 0.05
_MOST_ROUNDS = 10
_CLOSEST_FRAMES = 5
_LAGS = np.arange(-_REACH, _REACH + 1) / _REACH
_POWERS = _LAGS ** np.arange(5)[:, None]
_FEWEST_POINTS = 5


def _parabolas(sums: Floats, moments: Floats) -> Floats:
    """Least-squares coefficients from the sums of x^0 to x^4 and of y x^0 to y x^2, with a column for each fit.

    Cramer's rule, which is several times as fast as a solver on so many small systems.
    """
    s0, s1, s2, s3, s4 = sums
    a, b, c = s2 * s4 - s3 * s3, s2 * s3 - s1 * s4, s1 * s3 - s2 * s2
    d, e, f = s0 * s4 - s2 * s2, s1 * s2 - s0 * s3, s0 * s2 - s1 * s1
    adjugate = np.array([[a, b, c], [b, d, e], [c, e, f]])
    return (adjugate * moments).sum(axis=1) / (s0 * a + s1 * b + s2 * c)


def _candidates(f0: Floats) -> tuple[Floats, Floats]:
    """For each frame, the vertex of a parabola that is refitted until no point lies 5% below it."""
    margin = np.full(_REACH, np.nan)
    padded = np.concatenate([margin, f0, margin])
    is_glitch = padded > (1 + _TOLERANCE) * np.maximum(np.roll(padded, 1), np.roll(padded, -1))
    # A row for each frame that is still to be fitted, in which a point that is left out is 0.
    windows = sliding_window_view(np.where(is_glitch | np.isnan(padded), 0, padded), len(_LAGS)).copy()
    fits, pending = np.empty((3, len(f0))), np.arange(len(f0))
    for _ in range(_MOST_ROUNDS):
        used = windows > 0
        sums = _POWERS @ used.T.astype(np.float64)
        sums[:, sums[0] < _FEWEST_POINTS] = np.nan
        fits[:, pending] = fitted = _parabolas(sums, _POWERS[:3] @ windows.T)
        low = used & (windows < (1 - _TOLERANCE) * fitted.T @ _POWERS[:3])
        if not len(again := np.flatnonzero(low.any(axis=1))):
            break
        windows, pending = windows[again] * ~low[again], pending[again]
    a, b, c = fits
    lag = -b / (2 * np.where(c == 0, np.nan, c))
    height = a + lag * (b + lag * c)
    sound = (np.abs(lag) < 1) & (height > 0.8 * np.nanmin(f0)) & (height < 1.2 * np.nanmax(f0))
    return np.where(sound, np.arange(len(f0)) + lag * _REACH, np.nan), np.where(sound, height, np.nan)


def _change(values: Floats) -> Floats:
    """How far the mean of the candidates after each frame is from the mean of those before it."""
    known = np.flatnonzero(~np.isnan(values))
    totals = np.concatenate([[0], np.cumsum(values[known])])
    # Frames with no candidate are passed over, so that two targets with none between them are still parted.
    at = np.arange(1, len(known))
    before, after = np.maximum(at - _PARTITION_REACH, 0), np.minimum(at + _PARTITION_REACH, len(known))
    change = np.abs((totals[after] - totals[at]) / (after - at) - (totals[at] - totals[before]) / (at - before))
    return change / (change.mean() or 1)


def targets(f0: Floats) -> tuple[Floats, Floats]:
    """The targets' frames and heights in hertz, in order of time."""
    times, heights = _candidates(f0)
    known = ~np.isnan(times)
    if known.sum() < 3:
        return np.zeros(0), np.zeros(0)
    change = _change(times) + _change(heights)
    around = np.concatenate([[0], change, [0]])
    is_cut = (change > change.mean()) & (change >= around[:-2]) & (change > around[2:])
    segment = np.concatenate([[0], np.cumsum(is_cut)])
    points = np.stack([times[known], heights[known]])

    def means(values: Floats, weights: Any) -> Floats:
        return np.array([np.bincount(segment, row * weights) for row in values]) / np.bincount(segment, weights)

    everything = np.ones(len(segment))
    distance = (points - means(points, everything)[:, segment]) ** 2
    typical = (distance <= means(distance, everything)[:, segment] + 1e-9).all(axis=0) + 1e-9
    (when, height), weight = means(points, typical), np.bincount(segment, typical)
    order = np.argsort(when)
    segment = np.cumsum(np.diff(when[order], prepend=when.min()) >= _CLOSEST_FRAMES)
    when, height = means(np.stack([when, height])[:, order], weight[order])
    return when, height


def spline(times: Floats, heights: Floats, frames: int) -> Floats:
    """Two parabolas between each pair of targets, level at the targets and joined halfway."""
    place = np.interp(np.arange(frames), times, np.arange(len(times)))
    whole, part = np.divmod(place, 1)
    eased = whole + np.where(part < 0.5, 2 * part**2, 1 - 2 * (1 - part) ** 2)
    return np.interp(eased, np.arange(len(times)), heights)


def measure(sentence: Spoken) -> Floats:
    """The number of targets in each word, the highest and lowest as z-scores, and the highest's place in the word."""
    result = np.full((len(sentence.starts), 4), np.nan)
    if not sentence.voiced.any():
        return result
    times, heights = targets(sentence.track("f0"))
    mean, deviation = sentence.scale.pitch_scale
    heights = (np.log(heights) - mean) / deviation
    first, end = sentence.word_frames
    low, high = np.searchsorted(times, first), np.searchsorted(times, end)
    result[sentence.voiced, 0] = (high - low)[sentence.voiced]
    for word in np.flatnonzero(sentence.voiced & (high > low)):
        own = heights[low[word] : high[word]]
        place = (times[low[word] + own.argmax()] - first[word]) / (end[word] - first[word])
        result[word, 1:] = own.max(), own.min(), place
    return result
