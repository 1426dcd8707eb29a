"""Where the library and its workflow lie on this machine."""

import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
WORKFLOW_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").exists() else PACKAGE.parents[1]
"""The folder of the Snakefile: inside the package when installed from a wheel, else the checkout."""


def snakemake_command(options: list[str]) -> list[str]:
    """The workflow with its own display and on all cores, unless a later option says otherwise."""
    defaults = ["--snakefile", str(WORKFLOW_ROOT / "Snakefile"), "--logger", "prosyntax", "--cores", "all"]
    return [sys.executable, "-m", "snakemake", *defaults, *options]
