"""Find word times that were spread over a sentence's span, and so say nothing of prosody.

Such words follow each other without a gap, and last equally long, or equally long per character. Aligned neighbours do
so by chance, about one pair in thirty, so the evidence is pooled over a recording or a speaker.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prosyntax.config.limits import ROUNDING_S
from prosyntax.files.ragged import Floats, Ints, encoded, flat, list_lengths
from prosyntax.files.schemas import FRAME_S

REASON = "the word times are interpolated: neighbouring words are equally long"
_LEAST_CHANCE, _MOST_CHANCE = 0.1, 0.9
_WHOLLY, _PARTLY = 0.25, 0.1
"""The share of the pairs that chance leaves unequal, which must be equal for a group to count as interpolated."""
_EVIDENCE_NATS = 16


def _are_equal(seconds: Floats, sizes: Floats, shift: int, tolerance: float) -> NDArray[np.bool_]:
    """Whether each word, and the one `shift` words on, last in proportion to their sizes."""
    other_seconds, other_sizes = np.roll(seconds, -shift), np.roll(sizes, -shift)
    return np.abs(seconds * other_sizes - other_seconds * sizes) <= tolerance * (sizes + other_sizes) / 2


def _beyond_chance(
    group: Ints, equal: NDArray[np.number], pairs: Floats, chance: float, excess: float
) -> NDArray[np.bool_]:
    """For each sentence, whether its group has too many equal pairs. Chernoff's bound gives the evidence."""
    total = np.bincount(group, pairs)
    share = (np.bincount(group, equal) / np.maximum(total, 1)).clip(1e-9, 1 - 1e-9)
    divergence = share * np.log(share / chance) + (1 - share) * np.log((1 - share) / (1 - chance))
    return ((share > chance + excess * (1 - chance)) & (total * divergence > _EVIDENCE_NATS))[group]


def are_interpolated(kept: pa.Table) -> NDArray[np.bool_]:
    """A recording or a long sentence is judged as a whole.

    Where recordings are single sentences, a speaker may have both kinds of times, and loses the even sentences alone.
    """
    lengths, starts, ends = list_lengths(kept["starts"]), flat(kept["starts"]), flat(kept["ends"])
    seconds, own, pairs = ends - starts, np.arange(len(kept)), lengths - 1.0
    sentence = np.repeat(own, lengths)
    adjoins = np.append((np.diff(sentence) == 0) & (starts[1:] - ends[:-1] <= ROUNDING_S), False)
    recording, speaker = encoded(kept["recording"])[0], encoded(kept["speaker"])[0]
    characters = pc.utf8_length(pc.list_flatten(kept["words"])).to_numpy().astype(np.float32)
    found = np.zeros(len(kept), bool)
    for sizes in (np.ones_like(characters), characters):
        # Coarse times are often equal, but then so are those of words that lie far apart.
        far_apart = _are_equal(seconds, sizes, len(seconds) // 2, ROUNDING_S).mean()
        chance = float(np.clip(1.5 * far_apart, _LEAST_CHANCE, _MOST_CHANCE))
        equal, nearly_equal = (
            np.bincount(sentence, adjoins & _are_equal(seconds, sizes, 1, tolerance), len(kept))
            for tolerance in (ROUNDING_S, FRAME_S + ROUNDING_S)
        )
        by_recording = _beyond_chance(recording, equal, pairs, chance, _WHOLLY)
        is_open = ~by_recording | (np.bincount(recording)[recording] == 1)
        by_speaker = _beyond_chance(speaker, equal * is_open, pairs * is_open, chance, _PARTLY)
        by_itself = _beyond_chance(own, equal, pairs, chance, _WHOLLY)
        found |= by_recording | by_itself | (by_speaker & (2 * nearly_equal >= pairs))
    return found
