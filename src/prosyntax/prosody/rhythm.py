"""Rhythm from vocalic and consonantal intervals (Ramus et al. 1999; Grabe and Low 2002).

An interval is a run of vowels or of consonants, across word boundaries but not across a pause.
"""

from collections.abc import Sequence

import numpy as np

from prosyntax.files.ragged import Floats
from prosyntax.prosody.phones import phones_of
from prosyntax.prosody.spoken import Spoken

_LONGEST_GAP_S = 0.005


def _intervals(sentence: Spoken) -> tuple[Floats, Floats]:
    """The lengths of the vocalic intervals and of the consonantal ones, in ms."""
    phones = phones_of(sentence)
    begins = np.ones(len(phones.labels), bool)
    begins[1:] = (phones.is_vowel[1:] != phones.is_vowel[:-1]) | (phones.starts[1:] - phones.ends[:-1] > _LONGEST_GAP_S)
    lengths = 1000.0 * np.bincount(np.cumsum(begins) - 1, phones.ends - phones.starts)
    return lengths[phones.is_vowel[begins]], lengths[~phones.is_vowel[begins]]


def rhythm(sentences: Sequence[Spoken]) -> list[float]:
    """%V; the sample standard deviations ΔV and ΔC; and nPVI = 100 mean |a - b| / ((a + b) / 2).

    The nPVI's pairs are successive vocalic intervals within a sentence.
    """
    vocalic, consonantal = zip(*map(_intervals, sentences), strict=True)
    v, c = np.concatenate(vocalic), np.concatenate(consonantal)
    pairs = np.concatenate([np.abs(np.diff(own)) / (own[1:] + own[:-1]) for own in vocalic])
    return [
        100 * v.sum() / (v.sum() + c.sum()) if len(v) + len(c) else np.nan,
        *(lengths.std(ddof=1) if len(lengths) > 1 else np.nan for lengths in (v, c)),
        200 * pairs.mean() if len(pairs) else np.nan,
    ]


def measure(sentence: Spoken) -> Floats:
    """The sentence's four measures, the same for each of its words."""
    return np.tile(rhythm([sentence]), (len(sentence.starts), 1))
