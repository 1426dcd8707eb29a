"""SubRip and WebVTT."""

import html
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from prosyntax.corpora.conversation.labels import with_labels
from prosyntax.corpora.conversation.turn import Turn
from prosyntax.errors import Unusable
from prosyntax.files.text import read_text

_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^>]*)>")
_STYLE = re.compile(r"</?(?:[biucv]|lang|ruby|rt|font)(?:[.\s][^>]*)?>|<[\d:.]+>", re.IGNORECASE)
_DASH = re.compile(r"\s*(?:-|>>)\s*\w")


def _seconds(time: Any) -> float:
    return round(3600 * time.hours + 60 * time.minutes + time.seconds + time.milliseconds / 1000, 3)


def _lines(caption: Any) -> Iterator[Turn]:
    for line in re.split(r"\n|(?=<v[.\s])", caption.raw_text):
        voice = _VOICE.search(line)
        if (text := html.unescape(_STYLE.sub("", line)).strip()) or voice:
            speaker = html.unescape(voice[1]).strip() if voice else ""
            yield Turn(speaker, text, _seconds(caption.start_time), _seconds(caption.end_time))


def read_subtitles(path: str) -> list[Turn]:
    """Speakers are WebVTT's voices, or names before a colon. Two in one cue both get its times, and so overlap."""
    import webvtt

    kind = "srt" if path.lower().endswith(".srt") else "vtt"
    try:
        captions = webvtt.WebVTT.from_buffer(io.StringIO(read_text(path)), format=kind)
    except webvtt.errors.WebVTTError as error:
        raise Unusable(f"cannot read the subtitles: {path} ({error})") from error
    if captions.parse_issues:
        raise Unusable(f"cannot read the subtitles: {path} ({captions.parse_issues[0]})")
    lines = with_labels([line for caption in captions for line in _lines(caption)])
    found = []
    for _, group in groupby(lines, lambda line: (line.speaker, line.start, line.end)):
        cue = list(group)
        text = " ".join(line.text for line in cue)
        if any(_DASH.match(line.text) for line in cue):
            raise Unusable(
                f"a dash marks a change of speaker; write the name instead, as in `Ann:`: {text!r} in {path}"
            )
        found.append(replace(cue[0], text=text))
    return found
