"""The rhythm measures over all of a voice's sentences."""

import numpy as np

from prosyntax.files.ragged import Floats
from prosyntax.prosody.rhythm import rhythm
from prosyntax.prosody.spoken import Spoken


def measure(sentence: Spoken) -> Floats:
    memory = sentence.voice.memory
    if __name__ not in memory:
        memory[__name__] = rhythm(sentence.voice.sentences)
    return np.tile(memory[__name__], (len(sentence.starts), 1))
