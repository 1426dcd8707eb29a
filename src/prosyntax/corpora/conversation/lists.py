"""Files that list turns: tables, NIST's STM, and the JSON of Whisper and WhisperX."""

import re

from pydantic import BaseModel, ValidationError

from prosyntax.corpora.conversation.turn import Turn, channel_number
from prosyntax.errors import Unusable
from prosyntax.files.delimited import read_delimited
from prosyntax.files.numbers import decimal_mark, number, seconds, ungrouped
from prosyntax.files.text import read_text

_STM_LINE = re.compile(r"(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s+(\S+)(?:\s+<[^<>]*,[^<>]*>)?(.*)")
_STM_NOT_SPEECH = re.compile("inter_?segment_gap", re.IGNORECASE)
_STM_NOT_TRANSCRIBED = re.compile("ignore_time_segment_in_scoring", re.IGNORECASE)


def read_turn_table(path: str) -> list[Turn]:
    table = read_delimited(path, ("start", "end", "text"))
    times, mark = [], decimal_mark(table["start"])
    for name in ("start", "end"):
        values, is_refused = seconds(ungrouped(table[name], mark))
        if is_refused.any():
            cell = table[name][int(is_refused.argmax())].as_py()
            raise Unusable(f"a time is neither seconds nor h:mm:ss.s: {cell[:40]!r} in {path}")
        times.append(values.tolist())
    return [
        Turn(
            row.get("speaker", ""),
            row["text"],
            start,
            end,
            channel_number(row.get("channel", "")),
            row.get("recording", ""),
        )
        for row, start, end in zip(table.to_pylist(), *times, strict=True)
    ]


def read_stm(path: str) -> list[Turn]:
    """Lines of recording, channel, speaker, start, end, perhaps <labels>, and text."""
    found = []
    for line in map(str.strip, read_text(path).split("\n")):
        if not line or line.startswith(";;"):
            continue
        if not (fields := _STM_LINE.fullmatch(line)):
            raise Unusable(f"a line is not a recording, channel, speaker, start, end and text: {line[:60]!r} in {path}")
        recording, channel, speaker, start, end, text = fields.groups()
        if not _STM_NOT_SPEECH.fullmatch(speaker):
            text = _STM_NOT_TRANSCRIBED.sub("[unintelligible]", text)
            found.append(Turn(speaker, text, number(start), number(end), channel_number(channel), recording))
    return found


class _Segment(BaseModel):
    start: float
    end: float
    text: str
    speaker: str | None = None


class _Transcription(BaseModel):
    segments: list[_Segment]


def read_whisper(path: str) -> list[Turn]:
    """A recogniser's word times are too rough for durations, so only its segments are read."""
    try:
        segments = _Transcription.model_validate_json(read_text(path)).segments
    except ValidationError as error:
        raise Unusable(f"the file is not Whisper's JSON, with `segments` of start, end and text: {path}") from error
    return [Turn(segment.speaker or "", segment.text, segment.start, segment.end) for segment in segments]
