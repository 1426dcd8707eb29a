"""Give a job its GPU, and see that it can use it. Jobs on one machine, or in one allocation, share the cards."""

import fcntl
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from prosyntax.errors import WrongBuild
from prosyntax.files import layout
from prosyntax.files.atomic import write_atomically
from prosyntax.provenance.recording import Order

SLOTS_PER_GPU = 4
WRONG_BUILD_NOTE = Path(layout.CACHE, "wrong_build.txt")
"""Why a job of this run could not use its GPU."""
_LOCKS = Path(".snakemake/gpu_locks")
_RETRY_S = 0.5


def visible_gpus() -> list[str]:
    """The GPUs that this process may use, found without loading PyTorch."""
    if (listed := os.environ.get("CUDA_VISIBLE_DEVICES")) is not None:
        return [name for name in listed.split(",") if name not in ("", "-1")]
    # SLURM lists an allocation's GPUs. Any others on the node belong to somebody else.
    if "SLURM_JOB_ID" in os.environ or not shutil.which("nvidia-smi"):
        return []
    query = ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"]
    answer = subprocess.run(query, capture_output=True, text=True, check=False)
    return answer.stdout.split() if answer.returncode == 0 else []


def _lock(stack: ExitStack, gpu: str, first_slot: int, count: int) -> None:
    for slot in range(first_slot, first_slot + count):
        file = stack.enter_context((_LOCKS / f"{gpu.replace('/', '_')}.{slot}").open("w"))
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def _claim(gpus: list[str], count: int) -> Iterator[None]:
    """Wait for `count` slots on a GPU, and hide the others. The system frees them if the job is killed."""
    _LOCKS.mkdir(parents=True, exist_ok=True)
    # Each GPU gets one job before any gets a second.
    places = [(gpu, slot) for slot in range(0, SLOTS_PER_GPU - count + 1, count) for gpu in gpus]
    while True:
        for gpu, slot in places:
            with ExitStack() as stack:
                try:
                    _lock(stack, gpu, slot, count)
                except BlockingIOError:
                    continue
                os.environ["CUDA_VISIBLE_DEVICES"] = gpu
                yield
                return
        time.sleep(_RETRY_S)


def _check(order: Order) -> None:
    """A small job on the user's own machine holds nobody's GPU, and may run on the CPU if PyTorch sees none."""
    import torch

    from prosyntax.training.gpu_check import require_gpu

    if not (order["gpu_pays"] or "SLURM_JOB_ID" in os.environ or torch.cuda.is_available()):
        return
    try:
        require_gpu()
    except WrongBuild as error:
        switch = "`gpus_per_job: 0`" if order["is_submitted"] else "CUDA_VISIBLE_DEVICES to nothing"
        message = f"{error}\nTo do without GPUs, set {switch}."
        write_atomically(WRONG_BUILD_NOTE, message)
        raise WrongBuild(message) from error


@contextmanager
def own_gpu(order: Order) -> Iterator[None]:
    """A job that is given no GPU sees none, or it would crowd onto the first."""
    with ExitStack() as stack:
        if not order["gpu_slots"]:
            is_given = False
        elif order["is_submitted"]:
            # A profile may ask for one in its own way, such as `gres`.
            is_given = order["gpu_pays"] or "SLURM_GPUS_ON_NODE" in os.environ
        elif is_given := bool(gpus := visible_gpus()):
            stack.enter_context(_claim(gpus, order["gpu_slots"]))
        if is_given:
            _check(order)
        else:
            os.environ["CUDA_VISIBLE_DEVICES"] = ""
        yield
