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
_POWERS = _LAGS[:, None] ** np.arange(5)
_HANKEL = np.add.outer(range(3), range(3))


def _candidates(f0: Floats) -> tuple[Floats, Floats]:
    """For each frame, the vertex of a parabola that is refitted until no point lies 5% below it."""
    padded = np.pad(f0, 1, constant_values=np.nan)
    is_glitch = f0 > (1 + _TOLERANCE) * np.maximum(padded[:-2], padded[2:])
    windows = sliding_window_view(np.pad(np.where(is_glitch, np.nan, f0), _REACH, constant_values=np.nan), len(_LAGS))
    used, values = ~np.isnan(windows), np.nan_to_num(windows)
    fits = np.full((len(f0), 3), np.nan)
    pending = np.arange(len(f0))
    for _ in range(_MOST_ROUNDS):
        fits[pending] = np.nan
        pending = pending[used[pending].sum(axis=1) >= 5]
        weights = used[pending].astype(np.float64)
        moments = ((weights * values[pending]) @ _POWERS[:, :3])[..., None]
        fits[pending] = np.linalg.solve((weights @ _POWERS)[:, _HANKEL], moments)[..., 0]
        low = used[pending] & (values[pending] < (1 - _TOLERANCE) * (fits[pending] @ _POWERS[:, :3].T))
        used[pending] &= ~low
        if not len(pending := pending[low.any(axis=1)]):
            break
    a, b, c = fits.T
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
    around = np.pad(change, 1)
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
