"""The tonal centre of gravity (Barnes et al. 2010) of each word."""

import numpy as np

from prosyntax.files.ragged import Floats
from prosyntax.prosody.spoken import Spoken


def measure(sentence: Spoken) -> Floats:
    """Its time as a share of the word, and its height. Frames weigh by their height above the word's lowest."""
    words = sentence.voiced
    rows = sentence.by_word(sentence.pitch, words)
    lowest = np.fmin.reduce(rows, axis=1)
    height = np.nan_to_num(rows - lowest[:, None])
    weights = (height + 1e-12) * ~np.isnan(rows)
    weights /= weights.sum(axis=1, keepdims=True)
    time = weights @ np.arange(rows.shape[1]) / np.subtract(*sentence.word_frames[::-1])[words]
    return sentence.spread(np.column_stack([time, lowest + (weights * height).sum(axis=1)]), words)
