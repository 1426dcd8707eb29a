"""Check each path that a job can take on a GPU against the CPU, then time training beside the published baseline.

    PYTHONPATH=src python benchmarks/gpu.py

It needs no data and no installation: only torch, transformers, numpy, scipy, pyarrow and pydantic. The two checks
of speech models also need soundfile and soxr, and are left out without them. Stanza's use of a GPU is its own.
"""

import os
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from unittest.mock import patch

import numpy as np
import speed
import torch
from gpu_checks import CHECKS, outcomes, write_stand_ins
from measuring import in_new_process

from prosyntax.files.ragged import Floats

Outcomes = Mapping[str, Floats | Exception]
FAILED = "FAILED"


def verdicts(cpu: Outcomes, gpu: Outcomes) -> Iterator[tuple[str, str, str]]:
    for name, expected in cpu.items():
        found, tolerance, least = gpu[name], CHECKS[name].tolerance, CHECKS[name].least_size
        if isinstance(expected, ModuleNotFoundError):
            yield "not run", name, str(expected)
        elif isinstance(expected, Exception) or isinstance(found, Exception):
            yield FAILED, name, str(found if isinstance(found, Exception) else expected)
        else:
            gap = np.abs(found - expected).mean() / max(np.abs(expected).mean(), least)
            yield "agrees" if gap <= tolerance else FAILED, name, f"off by {gap:.2%}, of {tolerance:.1%} allowed"


def check() -> bool:
    with tempfile.TemporaryDirectory() as name:
        write_stand_ins(folder := Path(name))
        with patch.dict(os.environ, CUDA_VISIBLE_DEVICES="", OMP_NUM_THREADS="1"):
            cpu = in_new_process(outcomes, folder)
        rows = list(verdicts(cpu, in_new_process(outcomes, folder)))
    for verdict, name, detail in rows:
        print(f"{verdict:9}{name:26}{detail}", flush=True)
    return all(verdict != FAILED for verdict, _, _ in rows)


def main() -> None:
    parser = speed.arguments(__doc__)
    parser.set_defaults(grid=speed.GENERATED)
    options = parser.parse_args()
    if not torch.cuda.is_available():
        sys.exit(f"PyTorch {torch.__version__} sees no GPU. benchmarks/speed.py times a CPU.")
    agrees = check()
    speed.measure(options)
    sys.exit(None if agrees else "The GPU does not agree with the CPU; see above.")


if __name__ == "__main__":
    main()
