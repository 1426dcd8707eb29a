"""The command that starts the workflow."""

import sys

from prosyntax.provenance.digests import WORKFLOW_ROOT


def snakemake_command(options: list[str]) -> list[str]:
    """The workflow on all cores, unless a later option says otherwise."""
    snakefile = str(WORKFLOW_ROOT / "Snakefile")
    return [sys.executable, "-m", "snakemake", "--snakefile", snakefile, "--cores", "all", *options]
