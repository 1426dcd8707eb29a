"""Labelled words from a table, from TextGrids with ToBI tiers, or from BURNC's .wrd, .ton and .brk files."""

import math
import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from prosyntax.align.intervals import Interval, alignment_in, open_textgrid
from prosyntax.corpora.burnc import BREATH
from prosyntax.errors import Unusable
from prosyntax.events.tobi import UNTYPED_ACCENT, LabelledWord, is_accent
from prosyntax.reading.delimited import read_delimited
from prosyntax.reading.folders import FileIndex, composed
from prosyntax.reading.numbers import number
from prosyntax.reading.text import read_text
from prosyntax.text.words import SILENCE, letters, normalise

Points = Sequence[tuple[float, str]]
Source = Callable[[str], list[LabelledWord] | None]

_TONE_TIER = re.compile(r"(?:^|[\W_])(?:tones?|tonal|tobi)$", re.IGNORECASE)
_BREAK_TIER = re.compile(r"(?:^|[\W_])(?:breaks?(?:[\W_]*ind(?:ex|exes|ices))?|bi)$", re.IGNORECASE)
_VALUES = ("prominence", "boundary", "tones", "break_index")
_BREAK_OF_BOUNDARY = (1, 3, 4)


def _break_index(label: str) -> int | None:
    """Marks of doubt and of disfluency, as in 3- and 2p, are dropped."""
    if index := re.match(r"[0-4](?![\d.,])|[0-4][.,]0$", label):
        return int(index[0][0])
    if label.strip("?X").lower() in ("", "na"):
        return None
    raise Unusable(f"{label[:20]!r} is not a break index from 0 to 4")


def _on_words(words: Sequence[Interval], tones: Points | None, breaks: Points | None) -> list[LabelledWord]:
    """An accent belongs to the word that it is in, and any other mark to the word whose end is nearest."""
    if not words:
        return []
    starts, ends = np.array([word[:2] for word in words]).T
    own: list[list[str]] = [[] for _ in words]
    for time, tone in ((time, tone) for time, label in tones or () for tone in label.partition(";")[0].split()):
        own[(np.maximum(starts - time, time - ends) if is_accent(tone) else np.abs(ends - time)).argmin()].append(tone)
    marks = sorted(breaks or (), key=lambda mark: -np.abs(ends - mark[0]).min())
    index = {int(np.abs(ends - time).argmin()): _break_index(label) for time, label in marks}
    return [
        LabelledWord(word.label, None if tones is None else tuple(own[at]), index.get(at))
        for at, word in enumerate(words)
    ]


def _xlabel(path: str) -> Points:
    """After a header that ends with #, lines of a time, a colour and a label."""
    lines = [line.strip() for line in read_text(path).split("\n")]
    cells = [line.split(maxsplit=2) for line in lines[lines.index("#") + 1 if "#" in lines else 0 :] if line]
    points = [(number(row[0]), row[2] if len(row) > 2 else "") for row in cells]
    return [point for point in points if not math.isnan(point[0])]


def _from_textgrid(path: str, word_tier: str | None) -> list[LabelledWord]:
    grid = open_textgrid(path)

    def points(name: re.Pattern[str]) -> Points | None:
        tiers = [tier for tier in grid.tiers if name.search(tier.name)]
        if len(tiers) > 1:
            raise Unusable(f"cannot tell which of {[tier.name for tier in tiers]} holds the labels in {path}")
        # On an interval tier, an accent stands for the middle of its interval and the rest for the end.
        marks = [(entry[0], entry[-2], entry.label) for tier in tiers for entry in tier.entries]
        return [((start + end) / 2 if is_accent(label) else end, label) for start, end, label in marks] or None

    tones, breaks = points(_TONE_TIER), points(_BREAK_TIER)
    if not (tones or breaks):
        raise Unusable(f"{path} has no labels in a tier named tones or breaks, only {list(grid.tierNames)}")
    return _on_words(alignment_in(grid, word_tier).words, tones, breaks)


def _folder(path: str, word_tier: str | None) -> Source:
    grids, words, tones, breaks = (FileIndex(path, [suffix]) for suffix in (".textgrid", ".wrd", ".ton", ".brk"))

    def find(identifier: str) -> list[LabelledWord] | None:
        marks = [_xlabel(file) if (file := index.get(identifier)) else None for index in (tones, breaks)]
        if any(marks) and (file := words.get(identifier)):
            ends = _xlabel(file)
            spans = [
                Interval(start, end, word) for (start, _), (end, word) in zip([(0, ""), *ends], ends, strict=False)
            ]
            spoken = [span for span in spans if span.label not in SILENCE and letters(span.label) != BREATH]
            return _on_words(spoken, marks[0] or None, marks[1])
        return _from_textgrid(file, word_tier) if (file := grids.get(identifier)) else None

    return find


def _level(cells: Mapping[str, str], column: str) -> int | None:
    if math.isnan(level := number(cells.get(column, ""))):
        return None
    if level not in (0, 1, 2):
        raise Unusable(f"`{column}` must be 0, 1 or 2, and not {cells[column]!r}")
    return int(level)


def _from_cells(cells: Mapping[str, str]) -> LabelledWord:
    prominence, boundary = _level(cells, "prominence"), _level(cells, "boundary")
    tones = None if prominence is None else (UNTYPED_ACCENT,) * (prominence > 0)
    if "tones" in cells:
        tones = None if cells["tones"] == "NA" else tuple(cells["tones"].split())
    index = _break_index(cells.get("break_index", "")) if boundary is None else _BREAK_OF_BOUNDARY[boundary]
    return LabelledWord(normalise(cells["word"]), tones, index)


def _table(path: str) -> Source:
    table = read_delimited(path, ("word",))
    header = table.column_names
    key = next((name for name in ("id", "sentence_id") if name in header), None)
    if not key or not set(_VALUES) & set(header):
        raise Unusable(f"{path} needs the columns id, word, and some of {', '.join(_VALUES)}; it has {header}")
    grouped = defaultdict(list)
    for cells in table.to_pylist():
        grouped[composed(cells[key])].append(cells)

    def find(identifier: str) -> list[LabelledWord] | None:
        ordered = sorted(grouped.get(identifier, ()), key=lambda cells: number(cells.get("word_index", "0")))
        return [_from_cells(cells) for cells in ordered if letters(cells["word"])] or None

    return find


def label_source(path: str, word_tier: str | None) -> Source:
    """A function from an utterance's id to its labelled words, or to None if it has none."""
    return _folder(path, word_tier) if os.path.isdir(path) else _table(path)
