"""F0 in hertz every 10 ms, NaN where unvoiced."""

import math
import os
import warnings
from collections.abc import Callable

import numpy as np
import soxr
from scipy import ndimage

from prosyntax.files.ragged import Floats
from prosyntax.files.recordings import RATE, Samples
from prosyntax.files.schemas import FRAME_S

Range = tuple[float, float]
Tracker = Callable[[Samples, Range], Floats]

WIDEST_RANGE = (50.0, 700.0)
_SLOW_RATE = 4000
"""The lowest harmonics are enough, and the trackers are several times as fast at this rate."""
_SAMPLES_PER_PERIOD = 10
"""At the ceiling. A peak that falls between two samples then loses less than the octave cost."""
_GAIN_AT_CEILING = 0.3
_FAR_ABOVE = 1000
_FEWEST_FOR_RANGE = 100
_CONTEXT_FRAMES = 51
_JUMP_OCTAVES = 0.3


def _on_our_frames(f0: Floats, first_time: float, samples: Samples) -> Floats:
    """The nearest value to each of our frames, from frames that begin at another time. 0 where there is none."""
    times = np.arange(len(samples) / RATE / FRAME_S) * FRAME_S
    nearest = np.floor((times - first_time) / FRAME_S + 0.5001).astype(int)
    return np.pad(f0, 1)[nearest.clip(-1, len(f0)) + 1]


def praatfan(samples: Samples, limits: Range) -> Floats:
    """Boersma's (1993) autocorrelation method, on a low-passed sound. benchmarks/pitch.py compares it with Praat.

    Without the filter, a formant that rings in creak would pass for pitch, and sharp peaks of the correlation would
    fall between samples and lose to the octave below. Filtered noise correlates well, hence the high voicing threshold.

    praatfan scores a candidate as the mean of its correlation and its frame's peak over a reference, so it would take
    quiet voice for unvoiced and loud noise for voiced. A reference far above the sound leaves half the correlation,
    and the other settings, which are in Praat's units, are scaled to match.
    """
    os.environ.setdefault("RAYON_NUM_THREADS", "1")  # A job has one core, and it would use the whole machine's.
    import praatfan_rust

    ceiling = limits[1]
    rate = max(_SLOW_RATE, 1000 * math.ceil(_SAMPLES_PER_PERIOD * ceiling / 1000))
    slow = soxr.resample(samples - samples.mean(), RATE, rate).astype(np.float64)
    width = math.sqrt(-2 * math.log(_GAIN_AT_CEILING)) / (2 * math.pi) * rate / ceiling
    smooth = ndimage.gaussian_filter1d(slow, width)
    pitch = praatfan_rust.Sound(smooth, rate).to_pitch_ac_referenced(
        FRAME_S,
        *limits,
        voicing_threshold=0.7 / 2,
        octave_cost=0.05 / 2,
        octave_jump_cost=0.35 / 2,
        voiced_unvoiced_cost=0.14 / 2,
        silence_threshold=0.05 / _FAR_ABOVE,
        reference_peak=_FAR_ABOVE * (np.abs(smooth).max() or 1),
    )
    return _on_our_frames(pitch.selected_array["frequency"], pitch.xs()[0], samples)


def praat(samples: Samples, limits: Range) -> Floats:
    import parselmouth

    pitch = parselmouth.Sound(samples, RATE).to_pitch(FRAME_S, *limits)
    return _on_our_frames(pitch.selected_array["frequency"], pitch.x1, samples)


def world(samples: Samples, limits: Range) -> Floats:
    with warnings.catch_warnings(action="ignore"):  # It imports the deprecated pkg_resources.
        import pyworld

    slow = soxr.resample(samples, RATE, _SLOW_RATE).astype(np.float64)
    rough, times = pyworld.dio(slow, _SLOW_RATE, *limits, frame_period=1000 * FRAME_S)
    # StoneMask takes any F0 over a twelfth of its rate for unvoiced, so it gets the full rate.
    return pyworld.stonemask(samples.astype(np.float64), rough, times, RATE)


def track_pitch(samples: Samples, tracker: Tracker, limits: Range, frames: int) -> Floats:
    found = tracker(samples, limits)[:frames]
    return np.pad(np.where(found > 0, found, np.nan), (0, frames - len(found)), constant_values=np.nan)


def speaker_range(f0: Floats) -> Range:
    """De Looze and Hirst's second pass, with their ceiling for expressive speech."""
    voiced = f0[~np.isnan(f0)]
    if len(voiced) < _FEWEST_FOR_RANGE:
        return WIDEST_RANGE
    low, high = np.quantile(voiced, [0.25, 0.75])
    return max(WIDEST_RANGE[0], 0.65 * low), min(900, 2.5 * high)


def without_octave_errors(f0: Floats) -> Floats:
    """Move each smooth run of frames by the octaves that part it from the median of its surroundings.

    A run is shifted whole, and only if it begins or ends in a jump, so a wide glide stays as it is.
    """
    voiced = np.flatnonzero(~np.isnan(f0))
    if len(voiced) < 3:
        return f0
    octaves = np.log2(f0[voiced])
    run = np.cumsum(np.abs(np.diff(octaves, prepend=octaves[0])) > _JUMP_OCTAVES)
    offset = octaves - ndimage.median_filter(octaves, _CONTEXT_FRAMES, mode="mirror")
    typical = np.bincount(run, offset) / np.bincount(run)
    shift = np.round(typical) * (np.abs(typical - np.round(typical)) < _JUMP_OCTAVES)
    repaired = f0.copy()
    repaired[voiced] /= 2.0 ** shift[run]
    return repaired
