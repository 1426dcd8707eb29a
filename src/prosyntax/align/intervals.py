"""Words and phones from TextGrids, .lab files and TIMIT's files."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from prosyntax.config.limits import ROUNDING_S
from prosyntax.errors import Unusable
from prosyntax.files.numbers import number
from prosyntax.files.text import read_text
from prosyntax.files.textgrids import Interval, TextGrid, Tier, read_textgrid
from prosyntax.language.words import is_silence

_WORD_NAMES = {"word", "words", "ort"}
_PHONE_NAMES = {"phone", "phones", "phoneme", "phonemes"}
_TIMIT_RATE, _TIMIT_SILENCE = 16_000, "epi"


@dataclass(frozen=True)
class Alignment:
    """The words and phones of one file, without silences and noises, and the time at which the file ends."""

    words: list[Interval]
    phones: list[Interval]
    end: float


def read_alignment(path: str | Path, tier: str | None = None) -> Alignment:
    """Read a TextGrid, a .lab file or a .PHN file. `tier` names the word tier where its name does not tell."""
    if reader := {".lab": _read_lab, ".phn": _read_timit}.get(Path(path).suffix.lower()):
        return reader(Path(path))
    grid = read_textgrid(path)
    words = word_tier(grid, tier)
    intervals = words.intervals()
    end = max([grid.end, *(interval.end for interval in intervals)])
    return Alignment(spoken(intervals), _phones(grid, words), end)


def spoken(intervals: Sequence[Interval]) -> list[Interval]:
    return [interval for interval in intervals if not is_silence(interval.label)]


def _read_lab(path: Path) -> Alignment:
    intervals = []
    for line in filter(str.strip, read_text(path).split("\n")):
        try:
            start, end, *label = line.split(maxsplit=2)
            intervals.append(Interval(number(start), number(end), "".join(label).strip()))
        except (ValueError, Unusable):
            raise Unusable(f"a line is not a start, an end and a word: {line[:60]!r} in {path}") from None
    return Alignment(spoken(intervals), [], intervals[-1].end if intervals else 0)


def _read_timit(path: Path) -> Alignment:
    """Phones, and words from the .WRD file beside them. Both count samples, and words can share a phone."""
    phones, words = _read_lab(path), _read_lab(path.with_suffix(".WRD" if path.suffix.isupper() else ".wrd"))

    def in_seconds(intervals: list[Interval]) -> list[Interval]:
        after = [0, *(interval.end for interval in intervals)]
        return [
            Interval(max(start, before) / _TIMIT_RATE, end / _TIMIT_RATE, label)
            for (start, end, label), before in zip(intervals, after, strict=False)
            if label != _TIMIT_SILENCE
        ]

    return Alignment(in_seconds(words.words), in_seconds(phones.words), phones.end / _TIMIT_RATE)


def _name_parts(tier: Tier) -> set[str]:
    """Both "spk1 - words" and "Spk1Words" are spk, 1 and words."""
    return set(re.findall(r"[^\W\d_]+|\d+", re.sub("(?<=[a-z])(?=[A-Z])", " ", tier.name).lower()))


def _named(grid: TextGrid, names: set[str]) -> list[Tier]:
    return [tier for tier in grid.tiers if not tier.has_points and _name_parts(tier) & names]


def word_tier(grid: TextGrid, name: str | None) -> Tier:
    """The one tier that has this name, or else a name for words, or else is the only tier of intervals."""
    tiers = [tier for tier in grid.tiers if not tier.has_points]
    found = [tier for tier in tiers if tier.name == name] if name else _named(grid, _WORD_NAMES) or tiers
    if len(found) != 1:
        names = [tier.name for tier in grid.tiers]
        raise Unusable(f"cannot tell the word tier; set `tier` to a name that just one tier has: {names}")
    return found[0]


def _phones(grid: TextGrid, words: Tier) -> list[Interval]:
    """The phones of the one tier that goes with the words, or none. A phone of no length was not said."""
    tiers = _named(grid, _PHONE_NAMES)
    if len(tiers) > 1 or len(_named(grid, _WORD_NAMES)) > 1:
        tiers = [tier for tier in tiers if _name_parts(tier) - _PHONE_NAMES == _name_parts(words) - _WORD_NAMES]
    if len(tiers) != 1:
        return []
    phones = [phone for phone in spoken(tiers[0].intervals()) if phone.end > phone.start]
    for before, phone in pairwise(phones):
        if phone.start < before.end - ROUNDING_S:
            raise Unusable(f"a phone overlaps the one before it: {phone.label!r} at {phone.start} s")
    return phones
