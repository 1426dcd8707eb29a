"""Tracks as the model's three streams of codes."""

import numpy as np
from numpy.typing import NDArray

from prosyntax.files.ragged import Floats

Codes = NDArray[np.int16]
_DEVIATIONS = 3


def contours(f0: Floats, energy: Floats) -> Floats:
    """Frames by log F0, level and voicing. The first two are z-scores within these frames, and F0 is 0 if unvoiced."""
    voiced = ~np.isnan(f0)
    result = np.zeros((len(f0), 3))
    for column, (where, values) in enumerate([(voiced, np.log(f0[voiced])), (np.ones(len(f0), bool), energy)]):
        if len(values):
            result[where, column] = (values - values.mean()) / max(values.std(), 1e-3)
    result[:, 2] = voiced
    return result


def quantise(streams: Floats, codebook: int) -> Codes:
    """Equal bins from three deviations below the mean to three above. Pitch code 0 is an unvoiced frame's.

    Such a frame is not interpolated, or it would give away the pitch of masked frames beside it.
    """
    pitch, energy, voiced = streams.T

    def bins(z: Floats, count: int) -> Floats:
        return np.floor((z / _DEVIATIONS + 1) / 2 * count).clip(0, count - 1)

    codes = [voiced * (1 + bins(pitch, codebook - 1)), bins(energy, codebook), voiced * (codebook - 1)]
    return np.stack(codes, axis=1).astype(np.int16)
