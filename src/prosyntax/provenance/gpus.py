"""Share a workstation's GPUs among jobs. On a cluster the scheduler has already done so."""

import fcntl
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

SLOTS_PER_GPU = 4
_LOCKS = Path(".snakemake/gpu_locks")
_RETRY_S = 0.5


def visible_gpus() -> list[str]:
    """The GPUs that this process may use, found without loading PyTorch."""
    if (listed := os.environ.get("CUDA_VISIBLE_DEVICES")) is not None:
        return [name for name in listed.split(",") if name not in ("", "-1")]
    if not shutil.which("nvidia-smi"):
        return []
    query = ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"]
    answer = subprocess.run(query, capture_output=True, text=True, check=False)
    return answer.stdout.split() if answer.returncode == 0 else []


def _lock(stack: ExitStack, gpu: str, first_slot: int, count: int) -> None:
    for slot in range(first_slot, first_slot + count):
        file = stack.enter_context((_LOCKS / f"{gpu.replace('/', '_')}.{slot}").open("w"))
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def claim_gpu(count: int) -> Iterator[None]:
    """Wait for `count` slots on a GPU, and hide the others. The system frees them if the job is killed."""
    gpus = visible_gpus() if count and "SLURM_JOB_ID" not in os.environ else []
    if not gpus:
        yield
        return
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
