"""A job that Snakemake submitted to SLURM: the time that it has left, and its way back into the queue.

A requeued job keeps its id and is pending again, so Snakemake goes on waiting for it and counts no retry.
"""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.files.atomic import replacing, write_atomically
from prosyntax.files.hashing import digest
from prosyntax.files.progress import progress
from prosyntax.provenance.recording import Order
from prosyntax.training.deadline import OutOfTime, stopping_after

_FINISHED = Path(layout.CHECKPOINTS, "finished")
_SHARE_FOR_SAVING, _LEAST_FOR_SAVING_S, _MOST_FOR_SAVING_S = 0.1, 20, 900
_WAIT_TO_BE_ENDED_S = 60


def seconds_in(duration: str) -> int | None:
    """Of SLURM's [days-][hours:]minutes:seconds. None for a word such as UNLIMITED."""
    if not duration[:1].isdigit():
        return None
    parts = reversed(duration.replace("-", ":").split(":"))
    return sum(int(part) * unit for part, unit in zip(parts, (1, 60, 3600, 86_400), strict=False))


@dataclass(frozen=True)
class _Allocation:
    """One start of a SLURM job. `usable_s` is its time left, less some for saving a checkpoint."""

    job_id: str
    started: str
    usable_s: float


def _allocation() -> _Allocation | None:
    """None if SLURM names no time limit."""
    if not (job_id := os.environ.get("SLURM_JOB_ID")):
        return None
    if task := os.environ.get("SLURM_ARRAY_TASK_ID"):  # One task's plain id stands for its whole array.
        job_id = f"{os.environ['SLURM_ARRAY_JOB_ID']}_{task}"
    query = ["squeue", "--noheader", "--jobs", job_id, "--format", "%l %L %S"]
    answer = subprocess.run(query, stdout=subprocess.PIPE, text=True, check=False).stdout
    if (limit_s := seconds_in(answer.partition(" ")[0])) is None:
        return None
    _, left, started = answer.split(maxsplit=2)
    for_saving_s = min(max(limit_s * _SHARE_FOR_SAVING, _LEAST_FOR_SAVING_S), _MOST_FOR_SAVING_S)
    return _Allocation(job_id, started, (seconds_in(left) or 0) - for_saving_s)


def _requeue(job_id: str) -> None:
    progress("time is nearly up, so the job goes back into the queue and continues from there")
    answer = subprocess.run(["scontrol", "requeue", job_id], capture_output=True, text=True, check=False)
    if answer.returncode:
        raise InputError(f"SLURM would not requeue the job, so going on takes a retry: {answer.stderr.strip()}")
    time.sleep(_WAIT_TO_BE_ENDED_S)


@contextmanager
def in_time(order: Order) -> Iterator[None]:
    """Stop the work while there is still time to save it, and requeue the job. A user's own allocation is let be."""
    if not (order["is_submitted"] and (allocation := _allocation())):
        yield
        return
    one_has_finished = _FINISHED / digest([allocation.job_id, allocation.started])[:32]
    try:
        with stopping_after(allocation.usable_s, has_advanced=one_has_finished.exists()):
            yield
    except OutOfTime:
        _requeue(allocation.job_id)
        raise
    if order["is_packed"]:
        write_atomically(one_has_finished, "")


class FinishedCopy:
    """A packed job's outputs and records. Snakemake starts a requeued or retried pack from its first job."""

    def __init__(self, outputs: Sequence[str], job_key: str) -> None:
        self.files = [*map(layout.record_of, outputs), *outputs]
        self.folder = _FINISHED / digest([outputs, job_key])[:32]

    def exists(self) -> bool:
        return self.folder.exists()

    def keep(self) -> None:
        with replacing(self.folder) as partial:
            partial.mkdir()
            for number, file in enumerate(self.files):
                shutil.copyfile(file, partial / str(number))

    def put_back(self) -> None:
        for number, file in enumerate(self.files):
            with replacing(Path(file)) as partial:
                shutil.copyfile(self.folder / str(number), partial)


def drop_finished_copies() -> None:
    shutil.rmtree(_FINISHED, ignore_errors=True)
