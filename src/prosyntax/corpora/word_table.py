"""A table with one row per spoken word. Further numeric columns are features."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import Any

from prosyntax.corpora.delimited import number, read_delimited
from prosyntax.corpora.files import left_out
from prosyntax.errors import InputError, Unusable
from prosyntax.tables import Row
from prosyntax.text.words import SILENCE, UNKNOWN, letters, normalise

_REQUIRED = ("sentence_id", "speaker", "word", "start", "end")
_LONGEST_TYPICAL_WORD_S = 5
_RAREST_SILENCE_MARK = 0.001


def read(corpus: Mapping[str, Any]) -> list[Row]:
    header, rows = read_delimited(corpus["path"], _REQUIRED)
    key, word = header.index("sentence_id"), header.index("word")
    grouped: dict[str, list[list[str]]] = defaultdict(list)
    for row in rows:
        if not row[key]:
            raise InputError(f"{corpus['path']} has a row without a sentence_id: {row[:12]}")
        grouped[row[key]].append(row)
    features = [name for name in header if _is_feature(name, header.index(name), grouped)]
    silence = _silence_marks([row[word] for rows in grouped.values() for row in rows])
    sentences = []
    for identifier in list(grouped):
        columns = dict(zip(header, zip(*grouped.pop(identifier), strict=True), strict=True))
        try:
            sentences.append({"id": identifier} | _sentence(columns, features, silence))
        except Unusable as error:
            sentences.append(left_out(identifier, error))
    usable = [sentence for sentence in sentences if "reason" not in sentence]
    _require_seconds(usable, corpus["path"])
    _mark_ends(usable)
    return sentences


def _silence_marks(words: list[str]) -> Collection[str]:
    """Bare "sp" and "sil" mark silence where they are common. A rare one is a word that was cut off."""
    also_words = {mark for mark in SILENCE if mark.isalpha()}
    common = sum(word in also_words for word in words) >= _RAREST_SILENCE_MARK * len(words)
    return SILENCE if common else SILENCE - also_words


def _is_feature(name: str, column: int, grouped: Mapping[str, list[list[str]]]) -> bool:
    """A column is a feature if most of its filled cells are numbers."""
    if not name or name in (*_REQUIRED, "recording"):
        return False
    balance = 0
    for cell in (row[column] for rows in grouped.values() for row in rows):
        try:
            balance += not math.isnan(number(cell))
        except Unusable:
            balance -= 1
    return balance > 0


def _spoken_rows(
    columns: Mapping[str, tuple[str, ...]], starts: list[float], silence: Collection[str]
) -> Iterator[tuple[int, str]]:
    """Row numbers and words in order of time, with punctuation rows joined to the word before."""
    cells = columns["word"]
    order = range(len(cells)) if any(map(math.isnan, starts)) else sorted(range(len(cells)), key=starts.__getitem__)
    held: tuple[int, str] | None = None
    for row in order:
        word = normalise(cells[row])
        if word in UNKNOWN:
            raise Unusable(f"the word {word} has no spelling")
        if word in silence:
            continue
        if letters(word):
            if held:
                yield held
            held = row, word
        elif held:
            held = held[0], f"{held[1]} {word}"
    if held:
        yield held


def _sentence(columns: Mapping[str, tuple[str, ...]], features: list[str], silence: Collection[str]) -> Row:
    speaker, recording = (set(columns.get(name, [""])) - {""} for name in ("speaker", "recording"))
    if len(speaker) != 1 or len(recording) > 1:
        raise Unusable("its rows must name one speaker and one recording; are sentence ids unique?")
    starts = [number(cell) for cell in columns["start"]]
    spoken = list(_spoken_rows(columns, starts, silence))
    words = [word for _, word in spoken]
    return {
        "speaker": speaker.pop(),
        "recording": recording.pop() if recording else None,
        "is_sentence": True,
        "words": words,
        "starts": [starts[row] for row, _ in spoken],
        "ends": [number(columns["end"][row]) for row, _ in spoken],
        "own_features": [(name, [number(columns[name][row]) for row, _ in spoken]) for name in features],
    }


def _require_seconds(sentences: list[Row], path: str) -> None:
    lengths = [s["ends"][0] - s["starts"][0] for s in sentences if s["words"]]
    if 2 * sum(length > _LONGEST_TYPICAL_WORD_S for length in lengths) > len(lengths):
        raise InputError(f"Most words in {path} last over 5 seconds. Its times must be in seconds.")


def _mark_ends(sentences: list[Row]) -> None:
    """A sentence's stretch of the recording ends where its speaker's next sentence starts."""
    timed = [s for s in sentences if s["recording"] and s["words"] and not math.isnan(s["starts"][0])]
    timed.sort(key=lambda s: (s["recording"], s["speaker"], s["starts"][0]))
    for sentence, following in pairwise(timed):
        if all(sentence[name] == following[name] for name in ("recording", "speaker")):
            sentence["end"] = following["starts"][0]
