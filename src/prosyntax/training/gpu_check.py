"""Whether PyTorch can compute on the GPU at hand, and which build of it could.

`doctor` runs this module as a program on a compute node.
"""

import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass

import torch

from prosyntax.errors import WrongBuild

_WHEELS = "https://download.pytorch.org/whl"
_SIGNS_OF_A_WRONG_BUILD = ("driver on your system is too old", "no kernel image is available")
_CUDA_12_DRIVER, _CUDA_13_DRIVER = 525, 580
_FIRST_BEYOND_CUDA_12_6 = 10
_LAST_WITH_CUDA_11 = "2.7.1"


@dataclass(frozen=True)
class Card:
    name: str
    driver: int
    capability: float


def _asked(field: str) -> str:
    query = ["nvidia-smi", f"--query-gpu={field}", "--format=csv,noheader"]
    answer = subprocess.run(query, capture_output=True, text=True, check=False)
    return answer.stdout.partition("\n")[0].strip() if answer.returncode == 0 else ""


def _card() -> Card | None:
    """As its driver describes it. One from before release 510 does not tell the compute capability."""
    if not (shutil.which("nvidia-smi") and (driver := _asked("driver_version"))):
        return None
    return Card(_asked("name"), int(driver.partition(".")[0]), float(_asked("compute_cap") or 0))


def install_command(card: Card | None) -> str:
    """CUDA 12.6 builds serve the most cards and drivers. The table is `torch.cuda.PYTORCH_RELEASES_CODE_CC`."""
    version, build = torch.__version__.partition("+")[0], "cu126"
    if card and card.driver < _CUDA_12_DRIVER:
        version, build = _LAST_WITH_CUDA_11, "cu118"
    elif card and card.capability >= _FIRST_BEYOND_CUDA_12_6:
        build = "cu130" if card.driver >= _CUDA_13_DRIVER else "cu129"
    # Without the part after +, pip would take the installed build for the one that is asked for.
    pip = [sys.executable, "-m", "pip", "install", f"torch=={version}+{build}"]
    return shlex.join([*pip, "--index-url", f"{_WHEELS}/{build}"])


def _wrong_build(fault: str) -> WrongBuild:
    card = _card()
    which = f"its GPU ({card.name}, driver {card.driver})" if card else "its GPU"
    return WrongBuild(
        f"PyTorch {torch.__version__} cannot use {which}: {fault.rstrip('.')}. To mend that, run\n"
        f"    {install_command(card)}"
    )


def require_gpu() -> str:
    """Run two kernels, and return the GPU's name. `is_available` is true even of a card that the build has dropped.

    A fault that no other build would mend, such as a busy or broken card, is raised as it is.
    """
    if not torch.backends.cuda.is_built():
        raise _wrong_build("it was built for CPUs only")
    try:
        square = torch.ones(8, 8, device="cuda")
        (square @ square).cpu()
    except RuntimeError as error:
        if any(sign in str(error) for sign in _SIGNS_OF_A_WRONG_BUILD):
            raise _wrong_build(str(error).partition("\n")[0].partition(". ")[0]) from error
        raise
    return torch.cuda.get_device_name()


if __name__ == "__main__":
    try:
        print(f"PyTorch {torch.__version__} computes on {require_gpu()}.")
    except (WrongBuild, RuntimeError) as error:
        print(error)
        sys.exit(1)
