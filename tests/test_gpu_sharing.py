"""The GPUs here are names only, and CUDA's errors are stand-ins with the words of the real ones."""

import os
import subprocess
import sys

import pytest
import torch

from prosyntax.errors import WrongBuild
from prosyntax.provenance.gpus import WRONG_BUILD_NOTE, own_gpu
from prosyntax.training.gpu_check import require_gpu

ORDER = {"gpu_slots": 1, "gpu_pays": False, "is_submitted": False}
NO_KERNEL = "CUDA error: no kernel image is available for execution on the device\nCUDA kernel errors might be..."
OLD_DRIVER = "The NVIDIA driver on your system is too old (found version 12020). Please update your GPU driver."
HOLD = """
import os, sys
from prosyntax.provenance import gpus
gpus._check = lambda order: None
with gpus.own_gpu({"gpu_slots": 4 if sys.argv[1] == "whole" else 1, "is_submitted": False}):
    print(os.environ["CUDA_VISIBLE_DEVICES"], flush=True)
    sys.stdin.read()
"""


def test_small_jobs_spread_and_a_large_one_waits_for_a_whole_gpu_even_inside_an_allocation(tmp_path):
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": "a,b", "SLURM_JOB_ID": "1"}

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


@pytest.mark.parametrize(
    ("order", "environment", "sees"),
    [
        ({}, {}, "0"),
        ({"gpu_slots": 0}, {"SLURM_JOB_ID": "1"}, ""),
        ({"is_submitted": True}, {"SLURM_JOB_ID": "1"}, ""),
        ({"gpu_pays": True}, {}, WrongBuild),
        ({}, {"SLURM_JOB_ID": "1"}, WrongBuild),
        ({"is_submitted": True}, {"SLURM_JOB_ID": "1", "SLURM_GPUS_ON_NODE": "1"}, WrongBuild),
    ],
)
def test_only_a_job_that_holds_a_gpu_must_be_able_to_use_it(order, environment, sees, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"CUDA_VISIBLE_DEVICES": "0", "PATH": ""} | environment)
    monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    if sees is WrongBuild:
        with pytest.raises(WrongBuild, match="pip install"), own_gpu(ORDER | order):
            pass
    else:
        with own_gpu(ORDER | order):
            assert os.environ["CUDA_VISIBLE_DEVICES"] == sees
    assert WRONG_BUILD_NOTE.exists() == (sees is WrongBuild)


@pytest.mark.parametrize(
    ("driver", "capability", "error", "expected"),
    [
        ("580.65.06", "7.0", NO_KERNEL, r"driver 580.*no kernel image.*\n.*torch==[\d.]+\+cu126 .*/cu126$"),
        ("535.183.01", "8.0", OLD_DRIVER, r"too old.*\n.*\+cu126 "),
        ("570.86.10", "10.0", OLD_DRIVER, r"\+cu129 "),
        ("580.65.06", "12.0", NO_KERNEL, r"\+cu130 "),
        ("470.57.02", None, OLD_DRIVER, r"torch==2.7.1\+cu118 "),
        ("580.65.06", "9.0", "CUDA error: CUDA-capable device(s) is/are busy or unavailable", None),
    ],
)
def test_the_install_command_suits_the_card_and_its_driver(driver, capability, error, expected, tmp_path, monkeypatch):
    told = f"echo {capability}" if capability else "echo no such field; exit 2"
    answers = f"*driver_version) echo {driver};; *compute_cap) {told};; *) echo A card;;"
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\ncase $1 in {answers} esac\n")
    (tmp_path / "nvidia-smi").chmod(0o755)

    def fail(*_, **__):
        raise RuntimeError(error)

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: True)
    monkeypatch.setattr(torch, "ones", fail)
    with pytest.raises(WrongBuild if expected else RuntimeError, match=expected or "busy"):
        require_gpu()
