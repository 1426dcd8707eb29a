"""Progress of long jobs: every line goes to the log, and now and then one to the terminal."""

import time
from dataclasses import dataclass
from typing import TextIO

_QUIET_S = 60


@dataclass
class _Terminal:
    stream: TextIO | None = None
    title: str = ""
    last_time: float = 0


_terminal = _Terminal()


def report_progress_to(stream: TextIO, title: str) -> None:
    _terminal.stream, _terminal.title, _terminal.last_time = stream, title, time.monotonic()


def progress(message: str) -> None:
    print(message, flush=True)
    if _terminal.stream and time.monotonic() - _terminal.last_time >= _QUIET_S:
        print(f"{_terminal.title}: {message}", file=_terminal.stream)
        _terminal.last_time = time.monotonic()
