"""What this machine and its cluster offer."""

import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from prosyntax.errors import InputError, WrongBuild
from prosyntax.planning.doctor.finding import Finding
from prosyntax.planning.plan import Plan
from prosyntax.planning.site import Site
from prosyntax.provenance.allocation import seconds_in
from prosyntax.provenance.gpus import visible_gpus

_SLURM_WAIT_S, _GPU_WAIT_S = 10, 600


@dataclass(frozen=True)
class _Partition:
    """A row of `sinfo`: those of a partition's nodes that are alike."""

    name: str
    is_default: bool
    limit_s: int | None
    has_gpus: bool


def _gpu() -> Finding:
    from prosyntax.training.gpu_check import require_gpu

    if not (gpus := visible_gpus()):
        return "note", "No GPU here. Only `t5` is too slow for a whole corpus without one."
    try:
        return "ok", f"PyTorch computes on {require_gpu()}, and there are {len(gpus)} GPU(s) here."
    except (WrongBuild, RuntimeError) as error:
        return "note", str(error)


def _answer(*command: str) -> str | None:
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=_SLURM_WAIT_S).stdout
    except (OSError, subprocess.SubprocessError):
        return None


def _partitions() -> list[_Partition]:
    rows = map(str.split, (_answer("sinfo", "--all", "--noheader", "--format", "%P %l %G") or "").splitlines())
    return [
        _Partition(name.rstrip("*"), name.endswith("*"), seconds_in(limit), "gpu" in resources)
        for name, limit, resources in rows
    ]


def _site_of(profile: str) -> Site:
    from snakemake.cli import parse_args

    try:
        return Site.of(parse_args(["--profile", profile])[1].default_resources)
    except SystemExit:
        raise InputError(f"Snakemake cannot read the profile {profile}.") from None


def _placement(site: Site, partitions: list[_Partition], with_gpu: bool) -> Finding:
    """SLURM may accept a job that is too long for its partition, and then never starts it."""
    jobs, key = ("GPU jobs", "gpu_partition") if with_gpu else ("CPU jobs", "slurm_partition")
    names = (site.gpu if with_gpu else site.cpu).get("slurm_partition")
    chosen = [own for own in partitions if (own.name in names.split(",") if names else own.is_default)]
    usable = [own for own in partitions if own.has_gpus or not with_gpu]
    if not (fitting := [own for own in chosen if own in usable]):
        choices = ", ".join(sorted({own.name for own in usable}))
        where = names or "the default partition"
        return "MISSING", f"{jobs} cannot run in {where}. In the profile, set `{key}` to one of: {choices}."
    longest = max(fitting, key=lambda own: own.limit_s or sys.maxsize)
    if longest.limit_s and longest.limit_s < site.max_minutes * 60:
        hours = f"{longest.limit_s / 3600:.4g}"
        return "MISSING", f"{jobs} go to {longest.name}, which allows {hours} hours. Set `max_hours: {hours}`."
    return "ok", f"{jobs} go to {names or longest.name}, for at most {site.max_hours:g} hours at a time."


def _gpu_of_a_node(site: Site) -> Finding:
    print(f"Waiting up to {_GPU_WAIT_S // 60} minutes for a GPU, to try PyTorch on it.", file=sys.stderr, flush=True)
    where = [f"--{name.removeprefix('slurm_')}={value}" for name, value in site.gpu.items()]
    size = ["--gpus=1", "--ntasks=1", "--mem=4000", f"--time={min(5, site.max_minutes)}"]
    check = [sys.executable, "-m", "prosyntax.training.gpu_check"]
    command = ["srun", "--quiet", f"--immediate={_GPU_WAIT_S}", *where, *size, *check]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    if done.stdout:
        return "MISSING" if done.returncode else "ok", f"On a compute node, {done.stdout.strip()}"
    return "MISSING", f"PyTorch could not be tried on a compute node: {done.stderr.strip()}"


def _slurm(gpus_per_job: int, profile: str | None) -> Iterator[Finding]:
    if not (partitions := _partitions()):
        yield "MISSING" if profile else "note", "No SLURM cluster answers, so no --profile slurm."
        return
    yield "ok", "SLURM is here." + ("" if profile else " Add --profile slurm to check its partitions and a GPU node.")
    has_gpus = any(own.has_gpus for own in partitions)
    if gpus_per_job and not has_gpus:
        yield "note", "The cluster lists no GPUs. Set `gpus_per_job: 0`, or it will refuse the jobs."
    if _answer("sacct", "--noheader") is None:
        yield "note", "The cluster keeps no accounts. Add --slurm-status-command squeue --slurm-no-account."
    if profile:
        yield _placement(site := _site_of(profile), partitions, with_gpu=False)
        if gpus_per_job and has_gpus:
            yield (placement := _placement(site, partitions, with_gpu=True))
            if placement[0] == "ok":
                yield _gpu_of_a_node(site)


def machines(plan: Plan, profile: str | None = None) -> Iterator[Finding]:
    """With a Snakemake `profile`, a small job tries PyTorch where GPU jobs would run."""
    yield _gpu()
    yield from _slurm(plan.config.gpus_per_job, profile)
