"""TalkBank's CHAT, as it was said: with its fillers, repetitions and false starts."""

import math
import re

from prosyntax.corpora.conversation.turn import Turn
from prosyntax.errors import Unusable
from prosyntax.files.text import read_text

_BULLET = re.compile(r"(\d+)_(\d+)-?\x15")
_REWRITTEN = (
    (re.compile(r"&[=*]\S+|[‡„]"), ""),  # Events, and separators.
    (re.compile(r"(?<!\S)\+\S*([.?!])(?!\S)"), r"\1"),  # Special ends, such as +... for trailing off.
    (re.compile(r"(?<!\S)\+\S*|(?<!\S)0(?!\S)"), ""),
    (re.compile(r"(?<=\w)\+(?=\w)"), "-"),
    (re.compile(r"(?<=\w)_(?=\w)"), " "),
    (re.compile(r" (?=(?:n't|'s|'re|'ve|'ll|'d|'m)\b|[.?!,])"), ""),
    (re.compile(r"(?<=,) (?=['\"](?!\w))"), ""),
)


def _plain(audible: str) -> str:
    for pattern, replacement in _REWRITTEN:
        audible = pattern.sub(replacement, audible)
    return audible


def read_chat(path: str) -> list[Turn]:
    import pylangacq

    try:
        chat = pylangacq.CHAT.from_strs([read_text(path)], parallel=False, strict=False, mor_tier=None, gra_tier=None)
    except ValueError as error:
        raise Unusable(f"cannot read the CHAT file: {path} ({error})") from error
    found = []
    for line in chat.utterances():
        if line.participant and line.tiers:
            # The library gives only the first of a line's bullets.
            times = [int(ms) / 1000 for pair in _BULLET.findall(line.tiers[line.participant]) for ms in pair]
            start, end = (times[0], times[-1]) if times else (math.nan, math.nan)
            found.append(Turn(line.participant, _plain(line.audible or ""), start, end))
    return found
