"""The GPUs here are names only: sharing needs no CUDA."""

import os
import subprocess
import sys

import pytest

HOLD = """
import os, sys
from prosyntax.provenance.gpus import claim_gpu
with claim_gpu(4 if sys.argv[1] == "whole" else 1):
    print(os.environ["CUDA_VISIBLE_DEVICES"], flush=True)
    sys.stdin.read()
"""


def test_small_jobs_spread_and_a_large_one_waits_for_a_whole_gpu(tmp_path):
    environment = {k: v for k, v in os.environ.items() if k != "SLURM_JOB_ID"} | {"CUDA_VISIBLE_DEVICES": "a,b"}

    def start(size):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "-c", HOLD, size], cwd=tmp_path, env=environment, **pipes)

    small = [(job := start("slot"), job.stdout.readline().strip()) for _ in range(3)]
    assert [gpu for _, gpu in small] == ["a", "b", "a"]
    large = start("whole")
    large.stdin.close()
    with pytest.raises(subprocess.TimeoutExpired):
        large.wait(1.5)
    small[1][0].kill()
    assert large.stdout.readline().strip() == "b"
    for job, _ in small:
        job.communicate()
