"""An example as a column for each word, with the phrases above it as tiers of brackets.

The browser sets the columns like text, so a tree wraps to any width and follows its script's direction.
"""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from prosyntax.files.schemas import FRAME_S
from prosyntax.report.examples.stored import Sentence
from prosyntax.syntax.trees import CLOSE


@dataclass
class Bracket:
    """The part of a phrase that lies above one terminal. `number` counts the phrase's terminals, from 1."""

    label: str
    number: int
    closes: bool = False


@dataclass
class Terminal:
    """`brackets` run from the outermost phrase inwards."""

    tag: str
    brackets: list[Bracket]


def terminals_by_word(symbols: Sequence[str], advance: Sequence[int]) -> list[list[Terminal]]:
    """Without the outermost phrase, which every tree has."""
    words: list[list[Terminal]] = []
    phrases: list[Bracket] = []
    for symbol, begins_word in zip(symbols[1:-1], advance[1:-1], strict=True):
        if symbol == CLOSE:
            phrases.pop().closes = True
        elif symbol.startswith("("):
            phrases.append(Bracket(symbol[1:], 0))
        else:
            if begins_word:
                words.append([])
            phrases = [Bracket(phrase.label, phrase.number + 1) for phrase in phrases]
            words[-1].append(Terminal(symbol, list(phrases)))
    return words


def direction(words: Sequence[str]) -> str:
    """That of most of the letters, so that a first word in another script does not turn the sentence round."""
    kinds = [unicodedata.bidirectional(character) for word in words for character in word]
    return "rtl" if kinds.count("R") + kinds.count("AL") > kinds.count("L") else "ltr"


@dataclass(frozen=True)
class Contour:
    """For each word, its voiced stretches as SVG points in a square of 100, from `high` hertz down to `low`."""

    lines: list[list[str]]
    low: float
    high: float


def contour(sentence: Sentence) -> Contour | None:
    if not sentence.pitch:
        return None
    frames = [(sentence.pitch.start + at * FRAME_S, f0) for at, f0 in enumerate(sentence.pitch.hertz)]
    words = [
        [((time - start) / (end - start), f0) for time, f0 in frames if start <= time < end]
        for start, end in zip(sentence.starts, sentence.ends, strict=True)
    ]
    voiced = [f0 for word in words for _, f0 in word if f0]
    if len(voiced) < 2:
        return None
    low, high = min(voiced), max(voiced)
    octaves = math.log2(high / low) or 1
    lines = [
        [
            " ".join(f"{100 * x:.0f},{100 * math.log2(high / f0) / octaves:.0f}" for x, f0 in run if f0)
            for is_voiced, run in groupby(word, key=lambda frame: bool(frame[1]))
            if is_voiced
        ]
        for word in words
    ]
    return Contour(lines, low, high)
