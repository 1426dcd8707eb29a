"""Summaries of the z-scored level over each word, and its spectral emphasis."""

import numpy as np

from prosyntax.files.ragged import Floats
from prosyntax.prosody.spoken import Spoken
from prosyntax.prosody.summaries import summarise


def measure(sentence: Spoken) -> Floats:
    """Emphasis is the level from 400 to 4,000 Hz less the whole level, in the word's loudest frame."""
    energy, words = sentence.track("energy"), sentence.audible
    loudest = sentence.word_frames[0][words] + np.nan_to_num(sentence.by_word(energy, words), nan=-np.inf).argmax(1)
    emphasis = (sentence.track("mid_energy") - energy)[loudest]
    return np.column_stack([summarise(sentence, sentence.intensity, words), sentence.spread(emphasis, words)])
