"""F0 in hertz every 10 ms, NaN where unvoiced."""

import warnings
from collections.abc import Callable

import numpy as np
import soxr
from scipy import ndimage

from prosyntax.errors import InputError
from prosyntax.files.ragged import Floats
from prosyntax.files.recordings import RATE, Samples
from prosyntax.files.schemas import FRAME_S

Range = tuple[float, float]
Tracker = Callable[[Samples, Range], Floats]

WIDEST_RANGE = (50.0, 700.0)
_WORLD_RATE = 4000
"""DIO looks at nothing above twice the ceiling, and is several times as fast at this rate."""
_FEWEST_FOR_RANGE = 100
_CONTEXT_FRAMES = 51
_JUMP_OCTAVES = 0.3


def world(samples: Samples, limits: Range) -> Floats:
    with warnings.catch_warnings(action="ignore"):  # It imports the deprecated pkg_resources.
        import pyworld

    slow = soxr.resample(samples, RATE, _WORLD_RATE).astype(np.float64)
    rough, times = pyworld.dio(slow, _WORLD_RATE, *limits, frame_period=1000 * FRAME_S)
    # StoneMask takes any F0 over a twelfth of its rate for unvoiced, so it gets the full rate.
    return pyworld.stonemask(samples.astype(np.float64), rough, times, RATE)


def praat(samples: Samples, limits: Range) -> Floats:
    try:
        import parselmouth
    except ImportError:
        raise InputError("`pitch_tracker: praat` needs `pip install praat-parselmouth`, which is GPL.") from None

    pitch = parselmouth.Sound(samples, RATE).to_pitch(FRAME_S, *limits)
    nearest = np.floor((np.arange(len(samples) / RATE / FRAME_S) * FRAME_S - pitch.x1) / FRAME_S + 0.5001)
    return np.pad(pitch.selected_array["frequency"], 1)[nearest.astype(int).clip(-1, pitch.n_frames) + 1]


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
