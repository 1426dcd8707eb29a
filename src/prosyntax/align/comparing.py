"""Compare a transcript with what a recogniser heard."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from prosyntax.align.clips import dictionary_words
from prosyntax.files.schemas import Heard
from prosyntax.files.textgrids import Interval
from prosyntax.language.speech import Speech
from prosyntax.language.words import letters


def said_keys(word: str, speech: Speech) -> list[str]:
    """The letters of each word that a recogniser should hear for this one."""
    return [letters(part) for part in dictionary_words([word], speech)]


def heard_words(row: Heard) -> list[Interval]:
    return list(map(Interval, row["starts"], row["ends"], row["words"]))


def heard_keys(words: Iterable[Interval]) -> list[str]:
    return [letters(word.label) for word in words]


def matcher(said: Sequence[str], heard: Sequence[str]) -> SequenceMatcher[str]:
    return SequenceMatcher(None, said, heard, autojunk=False)


def likeness(said: Sequence[str], heard: Sequence[str]) -> float:
    """The share of both sides' letters that match, from 0 to 1. Unrelated sentences reach about 0.3."""
    return matcher("".join(said), "".join(heard)).ratio()
