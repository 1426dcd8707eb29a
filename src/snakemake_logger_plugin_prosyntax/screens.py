"""The ways to show a run's progress, on standard error."""

import os
import sys
import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from snakemake_logger_plugin_prosyntax.jobs import Status

if TYPE_CHECKING:
    from rich.console import RenderableType

_JOBS_SHOWN = 6
_HEARTBEAT_S = 60


class Screen:
    """Messages, and no progress. `start` and `stop` may be called any number of times."""

    def __init__(self, status: Status) -> None:
        self.status = status
        self._said: set[str] = set()

    def say(self, text: str) -> None:
        sys.stderr.write(f"{text}\n")

    def say_once(self, text: str, gist: str | None = None) -> None:
        """Unless this text, or one with the same gist, has been said."""
        if (gist or text) not in self._said:
            self._said.add(gist or text)
            self.say(text)

    def start(self) -> None:
        """A job has started."""

    def advance(self) -> None:
        """A job is done."""

    def stop(self) -> None:
        """No more progress is to be shown."""


class Lines(Screen):
    """For a file, a pipe or a notebook: a line for each tenth of the jobs, and each minute if anything has changed."""

    def __init__(self, status: Status) -> None:
        super().__init__(status)
        self._tenths, self._stopped = 0, threading.Event()
        self._heartbeat = threading.Thread(target=self._beat, daemon=True)

    def _beat(self) -> None:
        shown = None
        with suppress(OSError):
            while not self._stopped.wait(_HEARTBEAT_S):
                if shown != (now := (self.status.done, self.status.activities(1))):
                    shown = now
                    self.say(f"{self.status}; {', '.join(now[1]) or 'waiting'}")

    def start(self) -> None:
        if self._heartbeat.ident is None:
            self._heartbeat.start()
            self.say(str(self.status))

    def advance(self) -> None:
        if (tenths := 10 * self.status.done // self.status.total) > self._tenths:
            self._tenths = tenths
            self.say(str(self.status))

    def stop(self) -> None:
        self._stopped.set()


class Terminal(Screen):
    """A bar with the running jobs below it, redrawn in place. Messages go above it."""

    def __init__(self, status: Status, nocolor: bool) -> None:
        from rich.console import Console
        from rich.live import Live

        super().__init__(status)
        console = Console(file=sys.stderr, no_color=nocolor or None)
        self._live = Live(console=console, get_renderable=self._drawn, refresh_per_second=2, redirect_stdout=False)

    def _drawn(self) -> "RenderableType":
        from rich.console import Group
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        head = Table.grid(padding=(0, 2))
        head.add_row(ProgressBar(self.status.total, self.status.done, width=30), Text(str(self.status)))
        jobs = self.status.activities(_JOBS_SHOWN)
        return Group(head, *(Text(f"  {job}", "dim", no_wrap=True, overflow="ellipsis") for job in jobs))

    def say(self, text: str) -> None:
        self._live.console.out(text, highlight=False)

    def start(self) -> None:
        self._live.start(refresh=True)

    def stop(self) -> None:
        self.status.running.clear()
        self._live.stop()


def screen_for(status: Status, nocolor: bool, quiet: bool) -> Screen:
    if quiet:
        return Screen(status)
    return Terminal(status, nocolor) if sys.stderr.isatty() and os.environ.get("TERM") != "dumb" else Lines(status)
