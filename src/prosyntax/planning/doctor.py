"""Check a machine and a configuration, and say how to get what is missing."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from snakemake.utils import update_config

from prosyntax.config.files import default_config, read_config_file
from prosyntax.corpora.turns import Turns
from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.planning.checks import check, check_corpus
from prosyntax.planning.corpus import Corpus
from prosyntax.planning.plan import Plan
from prosyntax.planning.settings import Config
from prosyntax.provenance.gpus import visible_gpus
from prosyntax.provenance.versions import mfa_version

Finding = tuple[str, str]
_SLURM_WAIT_S = 10

_GET_MFA = (
    "Run with --sdm conda, or run `conda create --prefix ~/mfa --override-channels --channel conda-forge "
    "montreal-forced-aligner=3.3` and `export PATH=$PATH:~/mfa/bin`."
)


def _load(files: Sequence[Path]) -> dict[str, Any]:
    config = default_config()
    for file in files:
        update_config(config, read_config_file(file))
    return config


def _corpus(corpus: Corpus) -> Iterator[Finding]:
    try:
        check_corpus(corpus)
        if isinstance(corpus.format, Turns):
            yield from (("note", f"{corpus.name}: {finding}") for finding in corpus.format.findings())
        if corpus.format.archives or corpus.is_imported:
            yield "ok", f"The corpus {corpus.name} {'will be downloaded' if corpus.format.archives else 'can be read'}."
        else:
            yield "ok", f"The corpus {corpus.name} has {corpus.index.overview}"
    except InputError as error:
        yield "MISSING", str(error)
    # A language without models has just been reported.
    with suppress(InputError):
        for key, path in corpus.files.items():
            if path.startswith(f"{layout.RESOURCES}/") and not os.path.exists(path):
                yield "note", f"The `{key}` of {corpus.name} will be downloaded to {path}. That needs the network once."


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


def diagnose(config_files: Sequence[Path]) -> Iterator[Finding]:
    """Verdicts of "ok", "note" or "MISSING", each with a sentence."""
    plan = Plan(Config.checked(_load(config_files)))
    corpora = plan.used
    findings = [finding for corpus in corpora for finding in _corpus(corpus)]
    yield from findings
    try:
        if all(verdict != "MISSING" for verdict, _ in findings):
            check(plan)
    except InputError as error:
        yield "MISSING", str(error)
    if version := mfa_version():
        yield "ok", f"The Montreal Forced Aligner {version} is on PATH."
    elif any(corpus.needs_aligner for corpus in corpora):
        yield "MISSING", f"`mfa` is not on PATH. {_GET_MFA}"
    else:
        yield "note", f"`mfa` is not on PATH, and only raw audio needs it. {_GET_MFA}"
    yield _gpu()
    yield from _slurm(plan.config.gpus_per_job)
