"""The same turns, written as each kind of file."""

import csv
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from prosyntax.files.textgrids import Interval, write_textgrid

Turn = tuple[str, float, float, str]
"""Speaker, start, end and text."""


def _clock(seconds: float, mark: str) -> str:
    ms = round(1000 * seconds)
    return f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}{mark}{ms % 1000:03}"


def _table(turns: Sequence[Turn], path: Path) -> None:
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("speaker", "start", "end", "text"), *turns])


def _praat(turns: Sequence[Turn], path: Path) -> None:
    write_textgrid({name: [Interval(*turn[1:]) for turn in turns if turn[0] == name] for name, *_ in turns}, path)


def _elan(turns: Sequence[Turn], path: Path) -> None:
    from pympi import Eaf

    file = Eaf()
    for speaker, start, end, text in turns:
        if speaker not in file.tiers:
            file.add_tier(speaker)
        file.add_annotation(speaker, round(1000 * start), round(1000 * end), text)
    file.to_file(str(path))


def _lines(line: Callable[[int, str, float, float, str], str], head: str = "", foot: str = "") -> Callable[..., object]:
    return lambda turns, path: path.write_text(
        head + "".join(line(number, *turn) for number, turn in enumerate(turns, start=1)) + foot, encoding="utf-8"
    )


def _whisperx(turns: Sequence[Turn], path: Path) -> None:
    segments = [dict(zip(("speaker", "start", "end", "text"), turn, strict=True)) for turn in turns]
    path.write_text(json.dumps({"segments": segments}))


WRITERS = {
    ".csv": _table,
    ".TextGrid": _praat,
    ".eaf": _elan,
    ".json": _whisperx,
    ".stm": _lines(lambda _, who, start, end, text: f"talk 1 {who} {start} {end} <o,f0,unknown> {text}\n", ";; talk\n"),
    ".srt": _lines(lambda n, who, a, b, text: f"{n}\n{_clock(a, ',')} --> {_clock(b, ',')}\n{who}: {text}\n\n"),
    ".vtt": _lines(
        lambda _, who, a, b, text: f"{_clock(a, '.')} --> {_clock(b, '.')}\n<v {who}>{text}\n\n", "WEBVTT\n\n"
    ),
    ".cha": _lines(
        lambda _, who, a, b, text: f"*{who}:\t{text} \x15{round(1000 * a)}_{round(1000 * b)}\x15\n",
        "@UTF8\n@Begin\n",
        "@End\n",
    ),
}
