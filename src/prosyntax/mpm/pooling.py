"""From frames to longer units."""

import numpy as np
from numpy.typing import NDArray

from prosyntax.files.ragged import Floats, Ints


def pool(frames: NDArray[np.floating], first: Floats | Ints, end: Floats | Ints) -> NDArray[np.float32]:
    """The mean and the maximum of each span's frames, side by side. A span has at least its nearest frame."""
    low = np.rint(first).astype(np.int64).clip(0, len(frames) - 1)
    high = np.rint(end).astype(np.int64).clip(low + 1, len(frames))
    values = np.concatenate([frames, frames[-1:]], dtype=np.float32)
    edges = np.column_stack([low, high]).ravel()
    means = np.add.reduceat(values, edges)[::2] / (high - low)[:, None].astype(np.float32)
    return np.hstack([means, np.maximum.reduceat(values, edges)[::2]])
