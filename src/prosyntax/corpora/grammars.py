"""Small probabilistic grammars with planted prosody, whose every tree can be listed.

Words and prosody are drawn word by word, independently given the tree:

- a word, uniformly from its tag's list; some words have two tags;
- a pause and a duration, from distributions over 10 ms bins that move with the number of phrases
  ending at the word. Content words are also longer. `effect` scales all of these differences.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

Rules = dict[str, dict[str, float]]

# A digit after a label marks a level of embedding, which keeps the number of trees finite.
_BASE_NP = {"DT NN": 0.45, "PRP": 0.2, "DT JJ NN": 0.2, "NNS": 0.15}
GRAMMARS: dict[str, Rules] = {
    "attachment": {
        "S": {"NP VP": 0.85, "PP2 NP2 VP2": 0.15},
        "VP": {"VBD": 0.1, "VBD NP": 0.45, "VBD NP1 PP": 0.3, "VBD PP": 0.15},
        "VP2": {"VBD": 0.4, "VBD NP1": 0.6},
        "NP": {"DT NN": 0.3, "PRP": 0.2, "DT JJ NN": 0.1, "NNS": 0.1, "DT NN PP": 0.2, "NNS PP": 0.1},
        "NP1": _BASE_NP,
        "NP2": {"DT NN": 0.6, "PRP": 0.4},
        "PP": {"IN NP1": 1},
        "PP2": {"IN NP2": 1},
    },
    "coordination": {
        "S": {"NP VP": 0.75, "S1 CC S1": 0.25},
        "S1": {"NP1 VP1": 1},
        "VP": {"VBD NP": 0.6, "VP1 CC VP1": 0.25, "VBD": 0.15},
        "VP1": {"VBD": 0.4, "VBD NP1": 0.6},
        "NP": {"DT NN": 0.3, "PRP": 0.2, "NP1 CC NP1": 0.3, "JJ NNS CC NNS": 0.2},
        "NP1": {"DT NN": 0.35, "NNS": 0.35, "JJ NNS": 0.3},
    },
    "embedding": {
        "S": {"NP VP": 1},
        "S1": {"NP2 VP1": 1},
        "VP": {"VBD NP": 0.4, "VBD SBAR": 0.25, "VBD SBAR ADVP": 0.15, "VBD ADVP": 0.2},
        "VP1": {"VBD": 0.3, "VBD NP1": 0.4, "VBD NP1 ADVP": 0.3},
        "SBAR": {"IN S1": 0.6, "S1": 0.4},
        "NP": {"DT NN": 0.4, "PRP": 0.35, "NP2 SBAR": 0.25},
        "NP1": _BASE_NP,
        "NP2": {"DT NN": 0.6, "PRP": 0.4},
        "ADVP": {"RB": 1},
    },
}

# Every word has one syllable, so a word's duration is its duration per syllable.
LEXICON = {
    "CC": ("and", "or"),
    "DT": ("the", "a", "that", "this"),
    "IN": ("with", "near", "on", "like", "that"),
    "JJ": ("old", "small", "green", "light", "near"),
    "NN": ("dog", "child", "hill", "saw", "light", "rose", "boat"),
    "NNS": ("dogs", "birds", "friends", "fish", "boats"),
    "PRP": ("she", "they", "it", "you"),
    "RB": ("then", "twice", "there"),
    "VBD": ("saw", "found", "rose", "met", "left", "heard"),
}
TAGS = tuple(LEXICON)
WORDS = tuple(sorted({word for words in LEXICON.values() for word in words}))
N_BINS = 100
_MOST_CLOSINGS = 3
_CONTENT_TAGS = {"JJ", "NN", "NNS", "RB", "VBD"}
N_STATES = len(TAGS) * (_MOST_CLOSINGS + 1)


@dataclass(frozen=True)
class Derivation:
    """`template` is the tree with {} for each word. A word's state is its tag and its closings."""

    probability: float
    template: str
    states: tuple[int, ...]


def _expand(rules: Rules, symbol: str) -> Iterator[tuple[float, str]]:
    if symbol in LEXICON:
        yield 1, f"({symbol} {{}})"
        return
    for right, probability in rules[symbol].items():
        for children in product(*(_expand(rules, child) for child in right.split())):
            phrase = f"({symbol.rstrip('0123456789')} {' '.join(text for _, text in children)})"
            yield probability * math.prod(p for p, _ in children), phrase


@cache
def derivations(grammar: str) -> list[Derivation]:
    """Every tree of a grammar."""
    found = []
    for probability, phrase in _expand(GRAMMARS[grammar], "S"):
        pieces = phrase.split(" {})")
        tags = [TAGS.index(piece.rpartition("(")[2]) for piece in pieces[:-1]]
        closings = [min(piece.count(")"), _MOST_CLOSINGS) for piece in pieces[1:]]
        states = tuple(tag * (_MOST_CLOSINGS + 1) + n for tag, n in zip(tags, closings, strict=True))
        found.append(Derivation(probability, f"(ROOT {phrase})", states))
    return found


def _log_normal(median_ms: float, spread: float, shortest_bin: int) -> NDArray[np.float64]:
    ms = 10.0 * np.arange(shortest_bin, N_BINS)
    density = np.exp(-0.5 * (np.log(ms / median_ms) / spread) ** 2) / ms
    return np.concatenate([np.zeros(shortest_bin), density / density.sum()])


def emissions(effect: float) -> dict[str, NDArray[np.float64]]:
    """p(value | state) as a states-by-values matrix, for `text`, `pause` and `duration`."""
    text, pause, duration = [], [], []
    for tag, closings in product(TAGS, range(_MOST_CLOSINGS + 1)):
        text.append([(word in LEXICON[tag]) / len(LEXICON[tag]) for word in WORDS])
        chance = 1 / (1 + math.exp(2.2 - 1.1 * effect * closings))
        pause.append(chance * _log_normal(120 * math.exp(0.3 * effect * closings), 0.5, 1))
        pause[-1][0] = 1 - chance
        stretch = 0.15 * closings + 0.3 * (tag in _CONTENT_TAGS)
        duration.append(_log_normal(160 * math.exp(effect * stretch), 0.3, 3))
    return {"text": np.array(text), "pause": np.array(pause), "duration": np.array(duration)}
