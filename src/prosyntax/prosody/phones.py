"""A sentence's phones, word by word."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from prosyntax.files.ragged import Floats, Ints
from prosyntax.language.phones import is_nucleus
from prosyntax.language.words import UNKNOWN
from prosyntax.prosody.spoken import Spoken


@dataclass(frozen=True)
class Phones:
    """`word` says whose each phone is. A word that the aligner could not spell out has none."""

    labels: list[str]
    starts: Floats
    ends: Floats
    word: Ints
    is_vowel: NDArray[np.bool_]


def phones_of(sentence: Spoken) -> Phones:
    timing = sentence.timing or {}
    labels, starts, ends = (
        np.zeros(0) if timing.get(name) is None else np.asarray(timing[name])
        for name in ("phones", "phone_starts", "phone_ends")
    )
    near = slice(*np.searchsorted(starts, [sentence.starts[0] - 0.005, sentence.ends[-1]]))
    labels, starts, ends = labels[near], starts[near], ends[near]
    middles = (starts + ends) / 2
    word = (np.searchsorted(sentence.starts, middles, side="right") - 1).clip(0)
    inside = (middles < sentence.ends[word]) & (ends > starts)
    unspelt = word[inside & np.array([label in UNKNOWN for label in labels], bool)]
    kept = inside & ~np.isin(word, unspelt) if len(unspelt) else inside
    names = labels[kept].tolist()
    return Phones(names, starts[kept], ends[kept], word[kept], np.array(list(map(is_nucleus, names)), bool))
