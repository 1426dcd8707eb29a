"""What this machine and its cluster offer."""

import subprocess
from collections.abc import Iterator

from prosyntax.planning.doctor.finding import Finding
from prosyntax.planning.plan import Plan
from prosyntax.provenance.gpus import visible_gpus

_SLURM_WAIT_S = 10


def _gpu() -> Finding:
    import torch

    if torch.cuda.is_available():
        return "ok", f"PyTorch {torch.__version__} sees {torch.cuda.device_count()} GPU(s)."
    if visible_gpus():
        return (
            "note",
            f"PyTorch {torch.__version__} cannot use this machine's GPU. Install a CUDA build from pytorch.org.",
        )
    return "note", "No GPU here. Only `t5` is too slow for a whole corpus without one."


def _answer(*command: str) -> str | None:
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=_SLURM_WAIT_S).stdout
    except (OSError, subprocess.SubprocessError):
        return None


def _slurm(gpus_per_job: int) -> Iterator[Finding]:
    if (resources := _answer("sinfo", "--noheader", "--format", "%G")) is None:
        yield "note", "No SLURM cluster answers, so no --profile slurm."
        return
    yield "ok", "SLURM is here."
    if gpus_per_job and "gpu" not in resources:
        yield "note", "The cluster lists no GPUs. Set `gpus_per_job: 0`, or it will refuse the jobs."
    if _answer("sacct", "--noheader") is None:
        yield "note", "The cluster keeps no accounts. Add --slurm-status-command squeue --slurm-no-account."


def machines(plan: Plan) -> Iterator[Finding]:
    yield _gpu()
    yield from _slurm(plan.config.gpus_per_job)
