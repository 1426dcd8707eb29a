"""The parameters with which a rule runs one of the scripts in workflow/scripts."""

import json
import shlex
import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from prosyntax.provenance.digests import PACKAGE, WORKFLOW_ROOT, code_digest, tool_versions


def _named(files: Any) -> dict[str, list[str]]:
    return {name: [str(f) for f in ([value] if isinstance(value, str) else value)] for name, value in files.items()}


def script_params(name: str, settings: Callable[[Any], Mapping[str, Any]], in_conda: bool) -> dict[str, Any]:
    """Snakemake reruns a job when `settings` or `code` changes.

    It does not follow `command`, which is derived from the job's files. So paths on this machine and
    thread counts, which belong there, rerun nothing.
    """
    script = WORKFLOW_ROOT / "workflow" / "scripts" / f"{name}.py"

    @cache
    def code() -> str:
        # Under conda, the environment's own file stands for the versions.
        return json.dumps([code_digest(script), {} if in_conda else tool_versions(script)])

    def command(wildcards: Any, input: Any, output: Any, threads: int) -> str:
        job = {
            "script": name,
            "wildcards": dict(wildcards.items()),
            "settings": settings(wildcards),
            "code": code(),
            "inputs": _named(input),
            "outputs": _named(output),
            "threads": threads,
        }
        python = ["env", f"PYTHONPATH={_import_root()}", "python"] if in_conda else [sys.executable]
        # -P keeps the scripts' names from hiding modules. Standard input has no limit on length.
        return f"{shlex.join([*python, '-P', str(script)])} <<< {shlex.quote(json.dumps(job))}"

    return {
        "settings": lambda wildcards: json.dumps(settings(wildcards), sort_keys=True),
        "code": lambda wildcards: code(),
        "command": command,
    }


@cache
def _import_root() -> str:
    """A folder from which a conda environment can import this package, and nothing else of ours."""
    link = Path(".snakemake/library/prosyntax").absolute()
    if link.resolve() != PACKAGE.resolve():
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(PACKAGE)
    return str(link.parent)
