"""Praat's TextGrids, long or short: free-standing numbers and quoted texts, among words that mean nothing.

praatio refuses numbers with an exponent, and a whole file for a fault in any tier. Here a tier is read only if used.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from prosyntax.errors import Unusable
from prosyntax.files.text import opened

_TIER_CLASS = re.compile(r'"(IntervalTier|TextTier)"')
_VALUE = re.compile(r'(?<![^\s=])("[^"]*+(?:""[^"]*+)*+"|[-+.]?\d[\d.,]*+(?:[eE][-+]?\d+)?)(?!\S)')


class Interval(NamedTuple):
    start: float
    end: float
    label: str


def _number(value: str) -> float:
    return float(value.replace(",", "."))


def _text(value: str) -> str:
    if not value.startswith('"'):
        raise ValueError(value)
    return value[1:-1].replace('""', '"').strip()


@dataclass(frozen=True)
class Tier:
    name: str
    has_points: bool
    source: str

    def intervals(self) -> list[Interval]:
        """In order of time. A point starts where it ends."""
        width = 2 if self.has_points else 3
        try:
            _name, _start, _end, size, *values = _VALUE.findall(self.source)
            entries = [values[at : at + width] for at in range(0, len(values), width)]
            if len(values) % width or len(entries) < int(size):
                raise ValueError(size)
            found = [Interval(_number(entry[0]), _number(entry[-2]), _text(entry[-1])) for entry in entries]
        except ValueError:
            raise Unusable(f"a tier of the TextGrid is damaged or cut short: {self.name}") from None
        return sorted(found, key=lambda interval: interval.start)


@dataclass(frozen=True)
class TextGrid:
    tiers: list[Tier]
    end: float


def read_textgrid(path: str | Path) -> TextGrid:
    with opened(path) as file:
        content = file.read()
        # Praat saves UTF-8 or UTF-16 with a byte order mark: the encodings of JSON.
        text = content.decode(json.detect_encoding(content))
    if not text.strip():
        raise Unusable(f"the TextGrid is an empty file: {path}")
    header, *parts = _TIER_CLASS.split(text)
    try:
        _file_type, _object_class, _start, end, *_ = _VALUE.findall(header)
        tiers = [
            Tier(_text(name[0]), kind == "TextTier", source)
            for kind, source in zip(parts[::2], parts[1::2], strict=True)
            if (name := _VALUE.search(source))
        ]
        return TextGrid(tiers, _number(end))
    except ValueError:
        raise Unusable(f"the file is not a TextGrid as Praat saves it as text: {path}") from None


def _apart(intervals: Iterable[Interval]) -> list[Interval]:
    """Praat refuses intervals that overlap or do not last."""
    found: list[Interval] = []
    for start, end, label in sorted(interval for interval in intervals if interval.end > interval.start):
        start, end = max(round(start, 4), found[-1].end if found else 0), round(end, 4)
        if end > start:
            found.append(Interval(start, end, label))
    return found


def write_textgrid(tiers: Mapping[str, Iterable[Interval]], path: Path) -> None:
    """Nothing is written if no interval has times."""
    from praatio import textgrid

    entries = {name: _apart(intervals) for name, intervals in tiers.items()}
    if end := max((own[-1].end for own in entries.values() if own), default=0):
        grid = textgrid.Textgrid()
        for name, own in entries.items():
            grid.addTier(textgrid.IntervalTier(name, own, 0, end))
        grid.save(str(path), "long_textgrid", includeBlankSpaces=True)
