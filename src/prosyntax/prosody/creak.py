"""The share of each word's sonorant frames that are creaky.

A frame is sonorant if it is fairly loud and most of its energy lies below 1 kHz. It is creaky if the
tracker finds no period there, or one far below the voice's usual pitch, for 50 ms on end.
"""

import numpy as np
from scipy import ndimage

from prosyntax.files.ragged import Floats
from prosyntax.prosody.spoken import Spoken

_QUIETEST_DB, _LOW_SHARE_DB = 22, -2
_LOWEST_MODAL = np.log(0.62)
_SHORTEST_FRAMES = 5


def measure(sentence: Spoken) -> Floats:
    energy = sentence.track("energy")
    sonorant = (energy > energy.max() - _QUIETEST_DB) & (sentence.track("low_energy") - energy > _LOW_SHARE_DB)
    usual = sentence.voice.pitch_scale[0]
    modal = sentence.log_f0 > usual + _LOWEST_MODAL
    creaky = ndimage.binary_opening(sonorant & ~modal, np.ones(_SHORTEST_FRAMES))
    total = sentence.count(sonorant)
    words = sentence.audible & (total >= _SHORTEST_FRAMES) & ~np.isnan(usual)
    return sentence.spread(sentence.count(creaky)[words] / total[words], words)[:, None]
