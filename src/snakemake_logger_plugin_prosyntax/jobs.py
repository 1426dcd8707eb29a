"""What is known of a run's jobs, from Snakemake's events and the jobs' own logs."""

import os
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

_TAIL_BYTES = 16_000
_CLOCKS_DIFFER_S = 30
_OWN_WORDS = re.compile(r"^prosyntax: .*?: (.*)", re.MULTILINE | re.DOTALL)
"""As `provenance.job.run` ends the log of a job whose input is at fault."""
_EXCEPTION = re.compile(r".*^Traceback \(most recent call last\):\n(?: [^\n]*\n)+(.+)", re.MULTILINE | re.DOTALL)
_NO_CAUSE = "It ended without saying why, as when memory runs out."


@dataclass(frozen=True)
class Job:
    number: int
    rule: str
    wildcards: Mapping[str, str]
    log_files: Sequence[str]
    submitted: float = field(default_factory=time.time)

    def __str__(self) -> str:
        which = [f"{key} {value}" if value.isdigit() else value for key, value in self.wildcards.items()]
        return f"{self.rule} ({', '.join(which)})" if which else self.rule

    def _log(self) -> str:
        """Its end, without control characters. While a job waits in a queue, the file is still an earlier run's."""
        try:
            with open(self.log_files[0], "rb") as log:
                if (state := os.fstat(log.fileno())).st_mtime < self.submitted - _CLOCKS_DIFFER_S:
                    return ""
                log.seek(max(0, state.st_size - _TAIL_BYTES))
                return re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", " ", log.read().decode(errors="replace")).strip()
        except (OSError, IndexError):
            return ""

    def activity(self) -> str:
        """Its name, and the last line of its log."""
        line = self._log().rpartition("\n")[2]
        return f"{self}: {line}" if line else str(self)

    def cause(self) -> str | None:
        """Why it failed, if its log says."""
        log = self._log()
        found = _OWN_WORDS.search(log) or _EXCEPTION.match(log)
        return found[1] if found else None


@dataclass(frozen=True)
class Failure:
    job: Job
    cause: str
    log_files: Sequence[str]

    def __str__(self) -> str:
        return f"prosyntax: {self.job}: {self.cause}\n  Its log: {', '.join(self.log_files)}"


def failures_among(jobs: Sequence[Job], reason: str | None, other_logs: Sequence[str]) -> list[Failure]:
    """Of jobs that ended as one. A job that was killed, or that a cluster refused, has not written its cause."""
    failures = [Failure(job, cause, job.log_files) for job in jobs if (cause := job.cause())]
    if failures or not jobs:
        return failures
    if len(jobs) == 1:
        return [Failure(jobs[0], reason or _NO_CAUSE, [*jobs[0].log_files, *other_logs])]
    return [Failure(jobs[0], f"The cluster job that held it and {len(jobs) - 1:,} more has failed.", other_logs)]


@dataclass
class Status:
    """On a cluster, `running` includes the jobs that wait in its queue."""

    total: int = 0
    done: int = 0
    running: dict[int, Job] = field(default_factory=dict)
    started: float = field(default_factory=time.monotonic)

    def __str__(self) -> str:
        return f"{self.done:,} of {self.total:,} jobs done, {timedelta(seconds=int(time.monotonic() - self.started))}"

    def activities(self, most: int) -> list[str]:
        """Those of the jobs that were started first."""
        jobs = list(self.running.values())
        more = [f"and {len(jobs) - most:,} more"] if len(jobs) > most else []
        return [job.activity() for job in jobs[:most]] + more
