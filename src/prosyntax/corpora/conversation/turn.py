"""The one form to which every kind of file is brought."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

from prosyntax.errors import Unusable
from prosyntax.language.words import TAG, UNHEARD, is_note, spoken_words, unknown_note, without_noises

_CHANNELS = {"a": 0, "l": 0, "left": 0, "b": 1, "r": 1, "right": 1}
_MOST_CHANNELS = 64
_NOT_UNDERSTOOD = re.compile(
    r"""<UNIN/>                                     # PriMock's
    | <<ui>[^<>]*> | <<\w+>>                        # DoReCo's
    | (?<!\S)(?:xxx|yyy|www)(?![\w'.-]\w|\w)        # CHAT's
    | \(\(\s*\)\)                                   # the LDC's""",
    re.VERBOSE,
)
_AROUND_SPEECH = re.compile(r"</?UNSURE>|<<\w+>([^<>]+)>")


@dataclass(frozen=True)
class Turn:
    """A stretch of one speaker's talk. What the file does not say is empty, or NaN. Channels count from 0."""

    speaker: str
    text: str
    start: float = math.nan
    end: float = math.nan
    channel: int | None = None
    recording: str = ""

    @cached_property
    def words(self) -> list[str]:
        return spoken_words(_in_our_marks(self.text))

    @property
    def is_timed(self) -> bool:
        return 0 <= self.start <= self.end

    @property
    def why_untimed(self) -> str:
        return f"the turn's times are missing, negative or reversed: {self.start} to {self.end}"


def _in_our_marks(text: str) -> str:
    """A note that may or may not have been said becomes a tag, which costs only its own sentence."""
    text = _AROUND_SPEECH.sub(r"\1", _NOT_UNDERSTOOD.sub(" [unintelligible] ", text))
    text = without_noises(text)
    if is_note(text) and not UNHEARD.search(text):
        return ""
    marked, rest = "", text
    while note := unknown_note(rest):
        before, _, rest = rest.partition(note)
        marked += before + (note if TAG.fullmatch(note) else "<" + "_".join(re.findall(r"\w+", note)) + ">")
    return marked + rest


def channel_number(name: str) -> int | None:
    """From 1, 2 and so on, A and B, or left and right."""
    name = name.strip().lower()
    if name.isdecimal() and 1 <= int(name) <= _MOST_CHANNELS:
        return int(name) - 1
    if name and name not in _CHANNELS:
        raise Unusable(f"a channel is neither left, right nor a number from 1: {name[:40]!r}")
    return _CHANNELS.get(name)
