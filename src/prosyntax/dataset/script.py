"""Find a read script from the sentences themselves.

Conversation repeats "I don't know", and a small grammar repeats its short sentences, about as often as their words
predict. A script repeats texts far more often than that, or gives each speaker each text once.
"""

from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prosyntax.files.ragged import Floats, Ints, encoded, list_lengths, starts_of
from prosyntax.language.columns import map_words
from prosyntax.language.words import letters

_SMALLEST_SHARE = 0.05
"""Of all words, those in scripted texts. Conversations and the grammars stay under half of this."""
_MISFIT, _SURPRISE_NATS = 5, 4
"""A model of word pairs may underrate a text by this factor. Its repeats must still be this surprising."""
_LONGEST_STOCK_PHRASE = 3
"""No other text predicts how often a listener says "mhm" or "oh my gosh"."""
_FEWEST_EXPECTED_PAIRS = 30
_MOST_TEXTS_PER_PAIR = 50


def _expected_readings(texts: pa.ChunkedArray, readings: Ints) -> Floats:
    """How often each distinct text would occur, by the pairs of words in all other texts."""
    lengths = list_lengths(texts)
    words = np.insert(encoded(pc.list_flatten(texts))[0].astype(np.int64) + 1, np.cumsum(lengths), 0)
    before, own = np.roll(words, 1), np.repeat(readings, lengths + 1)

    def elsewhere(codes: Ints) -> NDArray[np.number]:
        return np.bincount(codes, own)[codes] - own

    alone = (elsewhere(words) + 0.5) / own.sum()
    pairs = np.unique(before * (words.max() + 1) + words, return_inverse=True)[1]
    chances = (elsewhere(pairs) + alone) / (elsewhere(before) + 1)
    return readings.sum() * np.exp(np.add.reduceat(np.log(chances), starts_of(lengths + 1)))


def _beyond_chance(texts: pa.ChunkedArray, readings: Ints) -> NDArray[np.bool_]:
    """By Chernoff's bound on the Poisson tail."""
    repeats, expected = readings - 1, (_MISFIT * _expected_readings(texts, readings)).clip(min=1e-300)
    surprise = repeats * np.log(np.maximum(repeats, 1) / expected) - repeats + expected
    return (repeats > expected) & (surprise > _SURPRISE_NATS) & (list_lengths(texts) > _LONGEST_STOCK_PHRASE)


def _each_reads_once(text: Ints, speaker: Ints) -> bool:
    """Whether a speaker repeats a text far less often than chance would have it."""

    def pairs(counts: Ints) -> float:
        return float((counts * (counts - 1.0)).sum() / 2)

    expected = pairs(np.bincount(text)) * pairs(np.bincount(speaker)) / max(1, pairs(np.array([len(text)])))
    found = pairs(np.unique(text * (speaker.max() + 1) + speaker, return_counts=True)[1])
    return expected >= _FEWEST_EXPECTED_PAIRS and found < expected / 4


def _with_misreadings(texts: list[list[str]], readings: Ints) -> Ints:
    """For each text, a more often read one that has half its pairs of words, or else itself."""
    intended = np.arange(len(texts))
    having: dict[tuple[str, str], list[int]] = defaultdict(list)
    for text in np.argsort(-readings, kind="stable").tolist():
        pairs = set(pairwise(["", *texts[text], ""]))
        votes = Counter(other for pair in pairs for other in having[pair][:_MOST_TEXTS_PER_PAIR])
        nearest, shared = votes.most_common(1)[0] if votes else (text, 0)
        if 2 * shared >= len(pairs) and readings[nearest] > 2 * readings[text]:
            intended[text] = nearest
        elif readings[text] > 2:
            for pair in pairs:
                having[pair].append(text)
    return intended


def script_texts(words: pa.ChunkedArray, speakers: pa.ChunkedArray) -> Ints | None:
    """A number for each sentence's text if the speakers read a script, and else None. A slip leaves it the same."""
    spelt = pa.chunked_array([map_words(letters, words)])
    text = encoded(pc.binary_join(spelt, " "))[0].astype(np.int64)
    _, first, readings = np.unique(text, return_index=True, return_counts=True)
    texts = spelt.take(first)
    shares = readings * list_lengths(texts) / list_lengths(words).sum()
    if shares[readings > 1].sum() < _SMALLEST_SHARE:
        return None
    is_script = _each_reads_once(text, encoded(speakers)[0].astype(np.int64))
    if not is_script and shares[_beyond_chance(texts, readings)].sum() < _SMALLEST_SHARE:
        return None
    return np.unique(_with_misreadings(texts.to_pylist(), readings), return_inverse=True)[1][text]
