"""Log phone durations, z-scored for each voice and phone (Wightman et al. 1991; Monkowski et al. 1995)."""

from collections import defaultdict

import numpy as np

from prosyntax.files.ragged import Floats
from prosyntax.prosody.phones import phones_of
from prosyntax.prosody.spoken import Spoken, Voice

_FEWEST_TOKENS = 3
_SMALLEST_DEVIATION = 0.1


def _scales(voice: Voice) -> dict[str, tuple[float, float]]:
    """The mean and deviation of each phone that the voice says often enough. Stress marks part phones."""
    if __name__ not in voice.memory:
        seen = defaultdict(list)
        for phones in map(phones_of, voice.sentences):
            for label, length in zip(phones.labels, np.log(phones.ends - phones.starts).tolist(), strict=True):
                seen[label].append(length)
        voice.memory[__name__] = {
            label: (np.mean(lengths), max(_SMALLEST_DEVIATION, np.std(lengths, ddof=1)))
            for label, lengths in seen.items()
            if len(lengths) >= _FEWEST_TOKENS
        }
    return voice.memory[__name__]


def measure(sentence: Spoken) -> Floats:
    """The mean z-score of each word's phones, of its vowels, and of its final rhyme (from its last vowel on)."""
    phones, scales, n_words = phones_of(sentence), _scales(sentence.voice), len(sentence.starts)
    mean, deviation = np.array([scales.get(label, (np.nan, np.nan)) for label in phones.labels]).reshape(-1, 2).T
    z = (np.log(phones.ends - phones.starts) - mean) / deviation
    last_vowel = np.full(n_words, len(z))
    last_vowel[phones.word[phones.is_vowel]] = np.flatnonzero(phones.is_vowel)
    parts = np.ones(len(z), bool), phones.is_vowel, np.arange(len(z)) >= last_vowel[phones.word]
    result = np.full((n_words, len(parts)), np.nan)
    for column, part in enumerate(parts):
        used = part & ~np.isnan(z)
        counts = np.bincount(phones.word[used], minlength=n_words)
        np.divide(np.bincount(phones.word[used], z[used], n_words), counts, out=result[:, column], where=counts > 0)
    return result
