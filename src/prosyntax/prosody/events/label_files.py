"""Labelled words from a table, from TextGrids with ToBI tiers, or from BURNC's .wrd, .ton and .brk files."""

import math
import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from prosyntax.align.intervals import spoken, word_tier
from prosyntax.config.limits import MAX_PAUSE_S
from prosyntax.corpora.burnc import BREATH
from prosyntax.errors import Unusable
from prosyntax.files.delimited import read_delimited
from prosyntax.files.folders import FileIndex, composed
from prosyntax.files.numbers import number, require_seconds
from prosyntax.files.text import read_text
from prosyntax.files.textgrids import Interval, read_textgrid
from prosyntax.language.words import letters, normalise
from prosyntax.prosody.events.tobi import UNTYPED_ACCENT, LabelledWord, is_accent

Points = Sequence[tuple[float, str]]
Source = Callable[[str], list[LabelledWord] | None]

_TONE_TIER = re.compile(r"(?:^|[\W_])(?:tones?|tonal|tobi)$", re.IGNORECASE)
_BREAK_TIER = re.compile(r"(?:^|[\W_])(?:breaks?(?:[\W_]*ind(?:ex|exes|ices))?|bi)$", re.IGNORECASE)
_VALUES = ("prominence", "boundary", "tones", "break_index")
_BREAK_OF_BOUNDARY = (1, 3, 4)
_TONES_OF_PROMINENCE: Sequence[tuple[str, ...]] = ((), (UNTYPED_ACCENT,), (UNTYPED_ACCENT,))


def _break_index(label: str) -> int | None:
    """Marks of doubt and of disfluency, as in 3- and 2p, are dropped."""
    if index := re.match(r"[0-4](?![\d.,])|[0-4][.,]0$", label):
        return int(index[0][0])
    if label.strip("?X").lower() in ("", "na"):
        return None
    raise Unusable(f"a label is not a break index from 0 to 4: {label[:20]!r}")


def _on_words(words: Sequence[Interval], tones: Points | None, breaks: Points | None) -> list[LabelledWord]:
    """An accent belongs to the word that it is in, and any other mark to the word whose end is nearest."""
    if not words:
        return []
    starts, ends = np.array([word[:2] for word in words]).T
    require_seconds(ends - starts)
    if late := [time for time, _ in (*(tones or ()), *(breaks or ())) if time > ends[-1] + MAX_PAUSE_S]:
        raise Unusable(f"a label lies long after the last word, as when times are not in seconds: {late[0]}")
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


def _from_textgrid(path: str, tier_name: str | None) -> list[LabelledWord]:
    grid = read_textgrid(path)

    def points(name: re.Pattern[str]) -> Points | None:
        tiers = [tier for tier in grid.tiers if name.search(tier.name)]
        if len(tiers) > 1:
            raise Unusable(f"cannot tell which tier holds the labels: {[tier.name for tier in tiers]} in {path}")
        # On an interval tier, an accent stands for the middle of its interval and the rest for the end.
        marks = [mark for tier in tiers for mark in tier.intervals() if mark.label]
        return [((start + end) / 2 if is_accent(label) else end, label) for start, end, label in marks] or None

    tones, breaks = points(_TONE_TIER), points(_BREAK_TIER)
    if not (tones or breaks):
        raise Unusable(f"no labels in a tier named tones or breaks: {path} has {[tier.name for tier in grid.tiers]}")
    return _on_words(spoken(word_tier(grid, tier_name).intervals()), tones, breaks)


def _folder(path: str, tier_name: str | None) -> Source:
    grids, words, tones, breaks = (FileIndex(path, [suffix]) for suffix in (".textgrid", ".wrd", ".ton", ".brk"))

    def find(identifier: str) -> list[LabelledWord] | None:
        marks = [_xlabel(file) if (file := index.get(identifier)) else None for index in (tones, breaks)]
        if any(marks) and (file := words.get(identifier)):
            ends = _xlabel(file)
            spans = [
                Interval(start, end, word) for (start, _), (end, word) in zip([(0, ""), *ends], ends, strict=False)
            ]
            said = [span for span in spoken(spans) if letters(span.label) != BREATH]
            return _on_words(said, marks[0] or None, marks[1])
        return _from_textgrid(file, tier_name) if (file := grids.get(identifier)) else None

    return find


def _level(cells: Mapping[str, str], column: str) -> int | None:
    if math.isnan(level := number(cells.get(column, ""))):
        return None
    if level not in (0, 1, 2):
        raise Unusable(f"`{column}` must be 0, 1 or 2: {cells[column]!r}")
    return int(level)


def _from_cells(cells: Mapping[str, str]) -> LabelledWord:
    prominence, boundary = _level(cells, "prominence"), _level(cells, "boundary")
    tones = None if prominence is None else _TONES_OF_PROMINENCE[prominence]
    if "tones" in cells:
        tones = None if cells["tones"] == "NA" else tuple(cells["tones"].split())
    index = _break_index(cells.get("break_index", "")) if boundary is None else _BREAK_OF_BOUNDARY[boundary]
    return LabelledWord(normalise(cells["word"]), tones, index)


def _table(path: str) -> Source:
    table = read_delimited(path, ("word",))
    header = table.column_names
    key = next((name for name in ("id", "sentence_id") if name in header), None)
    if not key or not set(_VALUES) & set(header):
        raise Unusable(f"labels need the columns id, word, and some of {', '.join(_VALUES)}: {path} has {header}")
    grouped = defaultdict(list)
    for cells in table.to_pylist():
        grouped[composed(cells[key])].append(cells)

    def find(identifier: str) -> list[LabelledWord] | None:
        ordered = sorted(grouped.get(identifier, ()), key=lambda cells: number(cells.get("word_index", "0")))
        return [_from_cells(cells) for cells in ordered if letters(cells["word"])] or None

    return find


def label_source(path: str, tier_name: str | None) -> Source:
    """A function from an utterance's id to its labelled words, or to None if it has none."""
    return _folder(path, tier_name) if os.path.isdir(path) else _table(path)
