"""Short-time spectra, and the levels that are read from them."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

from prosyntax.files.recordings import RATE, Samples
from prosyntax.files.schemas import FRAME_S

HOP = round(RATE * FRAME_S)
_WINDOW = np.hanning(512).astype(np.float32)
FREQUENCIES = np.fft.rfftfreq(len(_WINDOW), 1 / RATE)
BANDS = {"energy": (50, RATE / 2), "low_energy": (50, 1000), "mid_energy": (400, 4000)}
_IN_BAND = np.array([(low <= FREQUENCIES) & (high >= FREQUENCIES) for low, high in BANDS.values()], np.float32)
FLOOR_DB = -100


def power_spectrum(samples: Samples) -> Samples:
    """Frames by frequencies. Frame i is centred i hundredths of a second in, and sums to its mean square."""
    padded = np.pad(samples, len(_WINDOW) // 2)
    spectra = fft.rfft(sliding_window_view(padded, len(_WINDOW))[::HOP] * _WINDOW)
    return (spectra.real**2 + spectra.imag**2) * np.float32(2 / len(_WINDOW) / (_WINDOW**2).sum())


def decibels(power: Samples) -> Samples:
    return 10 * np.log10(np.maximum(power, 10 ** (FLOOR_DB / 10)))


def band_levels(samples: Samples) -> dict[str, Samples]:
    """The level of each band, in decibels below a mean square of one."""
    return dict(zip(BANDS, decibels(_IN_BAND @ power_spectrum(samples).T), strict=True))
