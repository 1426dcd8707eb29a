"""Span masks."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from prosyntax.files.ragged import Ints
from prosyntax.mpm.settings import LONGEST_MASK, RANDOM


def span_masks(lengths: Ints, mask: int | str, generator: np.random.Generator) -> NDArray[np.bool_]:
    """For a batch, spans of `mask` frames at random places until half of each row is masked.

    `random` draws one length for the batch. Spans may overlap, and the last is cut to fit.
    """
    span = int(generator.integers(1, LONGEST_MASK + 1)) if mask == RANDOM else int(mask)
    frame = np.arange(lengths.max())
    # Each place gets the turn at which a span would start there; a frame falls to the earliest span over it.
    turns = generator.random((len(lengths), len(frame)))
    turns[frame > np.maximum(lengths - span, 0)[:, None]] = np.inf
    falls = ndimage.minimum_filter1d(turns, span, mode="constant", cval=np.inf, origin=(span - 1) // 2)
    falls[frame >= lengths[:, None]] = np.inf
    masked = np.zeros(falls.shape, bool)
    np.put_along_axis(masked, np.argsort(falls, kind="stable"), frame < lengths[:, None] // 2, axis=1)
    return masked
