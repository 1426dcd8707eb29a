"""How long the jobs that are still to do should take on this machine."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from snakemake.exceptions import RuleException, WorkflowError
from snakemake.utils import available_cpu_count

from prosyntax.planning.doctor.costs import BY_STAND_INS, cpu_seconds
from prosyntax.planning.doctor.finding import Finding
from prosyntax.planning.doctor.pending import PendingJob, pending_jobs
from prosyntax.planning.doctor.speed import probe
from prosyntax.planning.plan import Plan

_SNAKEMAKE_S, _SNAKEMAKE_JOB_S = 3, 0.1
_UNITS = {"days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}
_WORTH_SHORTENING_S = 1800


@dataclass(frozen=True)
class Forecast:
    """`untimed` names the rules of the jobs that are not counted."""

    jobs: Sequence[PendingJob]
    cpu_seconds: Counter[str]
    seconds: float
    untimed: list[str]


def forecast(plan: Plan, config_files: Sequence[Path], cores: int) -> Forecast:
    """The time on the clock is that of all jobs shared among the cores, or of their longest chain."""
    jobs, slowness = pending_jobs(config_files, cores), probe()
    by_rule, untimed = Counter[str](), set()
    ready: dict[str, float] = {}
    for job in jobs:
        if (seconds := cpu_seconds(job, plan, slowness)) is None:
            untimed.add("download" if job.rule.startswith("download_") else job.rule)
        by_rule.update({job.rule: seconds or 0})
        start = max((ready.get(file, 0) for file in job.inputs), default=0)
        ready |= dict.fromkeys(job.outputs, start + (seconds or 0) / job.threads)
    own = (_SNAKEMAKE_S + _SNAKEMAKE_JOB_S * len(jobs)) * slowness.python
    return Forecast(jobs, by_rule, own + max(by_rule.total() / cores, *ready.values(), 0), sorted(untimed))


def _roughly(seconds: float) -> str:
    unit = next(name for name, size in _UNITS.items() if seconds >= 2 * size or size == 1)
    count = seconds / _UNITS[unit]
    return f"{round(count) if count < 20 else round(count / 10) * 10:,} {unit}"


def run_time(plan: Plan, config_files: Sequence[Path]) -> Iterator[Finding]:
    cores = available_cpu_count()
    try:
        found = forecast(plan, config_files, cores)
    except (RuleException, WorkflowError) as error:
        yield "MISSING", f"Snakemake cannot plan the run: {error}"
        return
    if not found.jobs:
        yield "ok", "The results are up to date, so a run has nothing to do."
        return
    time = f"about {_roughly(found.seconds)} on this machine's {cores} core(s), if they are idle and without a GPU"
    yield "ok", f"The {len(found.jobs):,} jobs to do should take {time}. It may be half or twice that."
    if found.untimed:
        yield "note", f"That does not count the jobs named {', '.join(found.untimed)}, which may take far longer."
    if small := [name for rule, name in BY_STAND_INS.items() if rule in found.cpu_seconds]:
        yield (
            "note",
            f"Allow more for {' and '.join(small)}: the figure is for smaller models than the pretrained ones.",
        )
    decoders = sum(seconds for rule, seconds in found.cpu_seconds.items() if rule.startswith(("train_", "encode_text")))
    if found.seconds > _WORTH_SHORTENING_S and (share := decoders / found.cpu_seconds.total()) > 0.5:
        yield (
            "note",
            f"The decoders take {share:.0%} of it. `estimators: [reverse]` gives the information without them.",
        )
