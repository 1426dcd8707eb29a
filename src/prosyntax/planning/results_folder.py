"""Keep Snakemake's memory of each job's parameters together with the results.

Without that memory Snakemake takes any existing output for current, whatever has changed. It would
be lost whenever .snakemake was deleted, or the results were copied without it.
"""

import os
import shutil
from pathlib import Path

from prosyntax.files import layout

_SNAKEMAKES = Path(".snakemake/metadata")


def keep_with_results() -> None:
    ours = Path(layout.JOB_MEMORY)
    ours.mkdir(parents=True, exist_ok=True)
    if _SNAKEMAKES.is_symlink():
        return
    if _SNAKEMAKES.exists():
        shutil.copytree(_SNAKEMAKES, ours, dirs_exist_ok=True)
        shutil.rmtree(_SNAKEMAKES)
    _SNAKEMAKES.parent.mkdir(exist_ok=True)
    _SNAKEMAKES.symlink_to(os.path.relpath(ours.resolve(), _SNAKEMAKES.parent.resolve()))
