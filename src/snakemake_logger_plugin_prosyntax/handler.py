"""Which of Snakemake's messages are shown."""

import logging
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from snakemake_logger_plugin_prosyntax.jobs import Job, Status, failures_among
from snakemake_logger_plugin_prosyntax.screens import Screen, screen_for

_STDERR = 2
# Snakemake gives these messages no event, so they are known by their start. One that it rewords is merely shown.
_ROUTINE = (
    *("Config file ", "Assuming unrestricted", "Building DAG", "Using shell", "Conda environments: ignored", "host: "),
    *(
        "Exiting because a job",
        "WorkflowError:\nAt least one job did not",
        "SLURM run ID",
        "Migrating",
        "Migration complete",
    ),
)
_INTERRUPTED = ("Terminating processes on user request", "Will exit after finishing")
_ENDED_BY_CTRL_C = ("died with <Signals.SIGINT: 2>.", "returned non-zero exit status 130.")
_RETRYING = "Trying to restart job"
_OF_A_FAILED_COMMAND = ("RuleException", "CalledProcessError", "SpawnedJobError")
"""A JOB_ERROR follows each of these."""


def _without_traceback_of_interrupt(kind: type[BaseException], *details: Any) -> None:
    """Snakemake catches Ctrl-C only once it runs jobs, and reading a corpus comes before that."""
    if not issubclass(kind, KeyboardInterrupt):
        sys.__excepthook__(kind, *details)


class LogHandler(LogHandlerBase):
    """Where the options ask for Snakemake's details, this shows nothing and Snakemake adds its own handler."""

    showing: ClassVar["LogHandler | None"] = None
    writes_to_file = needs_rulegraph = False
    has_filter = has_formatter = True

    @property
    def writes_to_stream(self) -> bool:
        asked = self.common_settings
        return not (asked.dryrun or asked.verbose or asked.debug_dag or asked.printshellcmds)

    def __post_init__(self) -> None:
        self.status, self.log_file = Status(), ""
        self._screen: Screen | None = None
        self._failed: set[int] = set()
        self._is_interrupted = False
        if self.writes_to_stream:
            LogHandler.showing = self
            # A stream of its own, which stays on the terminal after `divert_job_output`.
            sys.stderr = os.fdopen(os.dup(_STDERR), "w", buffering=1, errors="backslashreplace")
            # Snakemake's default resources for a cluster raise this, for an input that is still to be made.
            warnings.filterwarnings("ignore", "coroutine .* was never awaited", module="snakemake")
            sys.excepthook = _without_traceback_of_interrupt
            self._screen = screen_for(self.status, self.common_settings.nocolor, bool(self.common_settings.quiet))

    def emit(self, record: logging.LogRecord) -> None:
        # The run goes on if its reader has gone, as after `| head`.
        with suppress(OSError):
            if self._screen:
                self._follow(self._screen, vars(record), record.getMessage())

    def _follow(self, screen: Screen, record: dict[str, Any], message: str) -> None:
        match record.get("event"):
            case LogEvent.RUN_INFO:
                self.status.total = record["stats"]["total"]
            case LogEvent.JOB_INFO:
                job = Job(record["jobid"], record["rule_name"], record["wildcards"], record["log"])
                self.status.running[job.number] = job
                self._failed.discard(job.number)
                screen.start()
            case LogEvent.JOB_FINISHED:
                self.status.running.pop(record["job_id"], None)
            case LogEvent.PROGRESS:
                self.status.done, self.status.total = record["done"], record["total"]
                screen.advance()
            case LogEvent.JOB_ERROR:
                self._fail(screen, [record], record["rule_msg"], record["log"][1:])
            case LogEvent.GROUP_ERROR:
                self._fail(screen, record["job_error_info"], None, record["aux_logs"])
            case LogEvent.ERROR if self.status.running and record["exception"] in _OF_A_FAILED_COMMAND:
                # Ctrl-C can end a job before Snakemake says that it is stopping.
                self._is_interrupted |= any(text in message for text in _ENDED_BY_CTRL_C)
            case None if record.get("is_for_user"):
                screen.stop()
                print(message, flush=True)
            case None | LogEvent.ERROR if not message.startswith(_ROUTINE):
                self._relay(screen, record["levelno"], message)

    def _relay(self, screen: Screen, level: int, message: str) -> None:
        """Before the first job, Snakemake tells of such things as conda environments, or answers an option."""
        if message.startswith(_INTERRUPTED):
            self._is_interrupted = True
            screen.say_once("Stopping. That may take a moment.")
        elif message.startswith(_RETRYING):
            screen.say_once("Failed jobs are tried again.")
        elif level >= logging.WARNING:
            screen.say_once(message)
        elif not self.status.total:
            screen.say(message)

    def _fail(self, screen: Screen, ended: list[dict[str, Any]], reason: str | None, other_logs: list[str]) -> None:
        """Of one job, or of several that a cluster ran as one. Snakemake reports each again, and causes repeat."""
        jobs = [job for own in ended if (job := self.status.running.pop(own["jobid"], None))]
        for failure in () if self._is_interrupted else failures_among(jobs, reason, other_logs):
            self._failed.add(failure.job.number)
            screen.say_once(f"\n{failure}\n", failure.cause)

    def close(self) -> None:
        screen, self._screen = self._screen, None
        with suppress(OSError):
            if screen:
                screen.stop()
                if self._is_interrupted:
                    screen.say("Stopped. The same command carries on from here.")
                elif count := len(self._failed):
                    log = f" The whole run's log is {self.log_file}." if self.log_file else ""
                    screen.say(f"{count:,} {'job' if count == 1 else 'jobs'} failed; finished ones are kept.{log}")
        super().close()


def divert_job_output(log_files: Sequence[str]) -> None:
    """Under this logger, send what jobs and their shells write to the terminal to Snakemake's log."""
    if LogHandler.showing and log_files:
        LogHandler.showing.log_file = os.path.relpath(log_files[-1])
        with open(log_files[-1], "ab") as log:
            os.dup2(log.fileno(), _STDERR)


def tell(text: str) -> None:
    """Print to standard output. Under this logger, that waits for the display to end."""
    if LogHandler.showing:
        logging.getLogger("snakemake.logging").info(text, extra={"is_for_user": True})
    else:
        print(text)
