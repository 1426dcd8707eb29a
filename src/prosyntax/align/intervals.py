"""Labelled intervals from TextGrids, .lab files and TIMIT's files."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from praatio import textgrid
from praatio.utilities.errors import PraatioException

from prosyntax.errors import Unusable
from prosyntax.limits import MAX_TEXT_FILE_BYTES
from prosyntax.reading.numbers import number
from prosyntax.reading.text import read_text
from prosyntax.text.words import SILENCE

_WORD_TIER = re.compile(r"(?:^|[\W_])words?$|^words?[\W_]|^ort(?:-mau)?$", re.IGNORECASE)
_PHONE_TIER = re.compile(r"(?:^|[\W_])phone(?:me)?s?$|^phone(?:me)?s?[\W_]", re.IGNORECASE)
_TIMIT_RATE, _TIMIT_SILENCE = 16_000, "epi"


class Interval(NamedTuple):
    start: float
    end: float
    label: str


@dataclass(frozen=True)
class Alignment:
    """The words and phones of one file, without silences, and the time at which the file ends."""

    words: list[Interval]
    phones: list[Interval]
    end: float


def read_alignment(path: str | Path, tier: str | None = None) -> Alignment:
    """Read a TextGrid, a .lab file or a .PHN file. `tier` names the word tier where its name does not tell."""
    reader = {".lab": _read_lab, ".phn": _read_timit}.get(Path(path).suffix.lower())
    return reader(Path(path)) if reader else alignment_in(open_textgrid(path), tier)


def _spoken(intervals: list[Interval]) -> list[Interval]:
    return [interval for interval in intervals if interval.label not in SILENCE]


def _read_lab(path: Path) -> Alignment:
    intervals = []
    for line in filter(str.strip, read_text(path).split("\n")):
        try:
            start, end, *label = line.split(maxsplit=2)
            intervals.append(Interval(number(start), number(end), "".join(label).strip()))
        except (ValueError, Unusable):
            raise Unusable(f"{path} has a line that is not start, end, word: {line[:60]!r}") from None
    return Alignment(_spoken(intervals), [], intervals[-1].end if intervals else 0)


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


def open_textgrid(path: str | Path) -> textgrid.Textgrid:
    try:
        if Path(path).stat().st_size > MAX_TEXT_FILE_BYTES:
            raise Unusable(f"{path} is larger than {MAX_TEXT_FILE_BYTES // 2**20} MB")
        return textgrid.openTextgrid(str(path), False, reportingMode="silence", duplicateNamesMode="rename")
    except (PraatioException, OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise Unusable(f"{path} is not a readable TextGrid: {error}") from error


def alignment_in(grid: textgrid.Textgrid, word_tier: str | None) -> Alignment:
    tiers = {tier.name: tier for tier in grid.tiers if isinstance(tier, textgrid.IntervalTier)}
    words = [name for name in tiers if (name == word_tier if word_tier else _WORD_TIER.search(name))]
    if not words and not word_tier and len(tiers) == 1:
        words = list(tiers)
    if len(words) != 1:
        raise Unusable(f"cannot tell the word tier among {list(grid.tierNames)}; name it with `tier`")
    phones = [name for name in tiers if _PHONE_TIER.search(name)]
    if len(phones) > 1:
        phones = [name for name in phones if _PHONE_TIER.sub("", name) == _WORD_TIER.sub("", words[0])]

    def entries(names: list[str]) -> list[Interval]:
        return _spoken([Interval(*entry) for name in names[:1] for entry in tiers[name].entries])

    return Alignment(entries(words), entries(phones), grid.maxTimestamp)
