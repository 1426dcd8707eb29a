"""Speakers' names at the start of a line, as in `Ann: Hello.`"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from prosyntax.corpora.conversation.turn import Turn
from prosyntax.files.text import read_text
from prosyntax.language.words import without_noises

_LABEL = re.compile(
    r"""[\s*>-]* \[? (?P<name>[^\W\d_][\w.'-]{0,30} (?:[ ]\w[\w.'-]{0,30}){0,2}) \]?
    (?: \**[ ]*:\**(?:\s+|$) | [ \t]+\d+(?::\d\d)+\s*$ )""",
    re.VERBOSE,
)
_FEWEST_REPEATS = 3


def _label(text: str) -> tuple[str, str]:
    """The name that a line starts with, or none, and the rest. In "He said: no", only the first word has a capital."""
    match = _LABEL.match(text) or _LABEL.match(without_noises(text))
    if not match or any(part[0].islower() for part in match["name"].split()[1:]):
        return "", text
    return match["name"], match.string[match.end() :]


def with_labels(lines: Sequence[Turn]) -> Iterator[Turn]:
    """A name holds until the next. A text has names only if it starts with one, or one comes up again and again."""
    found = [_label(line.text) for line in lines]
    counts = Counter(name for name, _ in found if name)
    names = {name for name, count in counts.items() if count >= _FEWEST_REPEATS and not name.islower()}
    if names or (found and found[0][0]):
        names = {name for name, count in counts.items() if not name.islower() or count > 1 or name == found[0][0]}
    speaker = ""
    for line, (name, rest) in zip(lines, found, strict=True):
        if line.speaker:
            speaker = line.speaker
        elif name in names:
            speaker, line = name, replace(line, text=rest)
        yield replace(line, speaker=speaker)


def read_transcript(path: str) -> list[Turn]:
    """Plain text, with or without names, and with no times."""
    lines = [Turn("", line) for line in read_text(path).split("\n") if without_noises(line)]
    by_speaker = groupby(with_labels(lines), lambda line: line.speaker)
    return [Turn(speaker, " ".join(line.text for line in own)) for speaker, own in by_speaker]
