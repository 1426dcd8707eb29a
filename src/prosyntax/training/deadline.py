"""Stop a job before its time runs out, at a point from which it can go on.

`OutOfTime` is raised only once the job has done something that will be kept. So each start gets further than the
last, and a job that can keep nothing uses all the time that it has.
"""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


class OutOfTime(BaseException):
    """Like KeyboardInterrupt it comes anywhere, and must pass the libraries that catch every Exception."""


@dataclass
class _Clock:
    is_due: bool = False
    has_advanced: bool = False
    is_advancing: bool = False


_clock = _Clock()


def _stop_if_due() -> None:
    if _clock.is_due and _clock.has_advanced and not _clock.is_advancing:
        _clock.is_due = False
        raise OutOfTime


def _ring(*_: object) -> None:
    _clock.is_due = True
    _stop_if_due()


@contextmanager
def stopping_after(seconds: float, has_advanced: bool = False) -> Iterator[None]:
    """`has_advanced` says that the time so far was well spent, by an earlier job of the same allocation."""
    _clock.is_due, _clock.has_advanced = seconds <= 0, has_advanced
    _stop_if_due()
    earlier = signal.signal(signal.SIGALRM, _ring)
    signal.setitimer(signal.ITIMER_REAL, max(0, seconds))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)
        _clock.is_due = False


@contextmanager
def advancing() -> Iterator[None]:
    """Work that is not broken off halfway, and that its caller saves if `OutOfTime` follows."""
    _clock.is_advancing = True
    try:
        yield
    finally:
        _clock.is_advancing = False
    _clock.has_advanced = True
    _stop_if_due()
