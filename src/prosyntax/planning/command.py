"""The parameters with which a rule runs one of the scripts in workflow/scripts."""

import json
import shlex
import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from prosyntax.config.installation import PACKAGE, WORKFLOW_ROOT
from prosyntax.files.hashing import digest
from prosyntax.provenance.digests import SELECTED, code_of
from prosyntax.provenance.recording import Order
from prosyntax.provenance.versions import tool_versions

COMMAND = "{params.command} {log:q} 3>&2 >{log:q} 2>&1"


def _import_path(definition: Any) -> str:
    if not definition.__qualname__.isidentifier():
        raise TypeError(f"{definition} must be defined at the top of a module, so that a job can import it.")
    return f"{definition.__module__}:{definition.__qualname__}"


def as_json(value: Any) -> str:
    """A function or class is written as module:name."""
    return json.dumps(to_jsonable_python(value, fallback=_import_path))


def _named(files: Any) -> dict[str, str | list[str]]:
    return {name: str(own) if isinstance(own, str) else list(map(str, own)) for name, own in files.items()}


def script_params(
    name: str, params: Mapping[str, Any], in_conda: bool, is_submitted: bool
) -> dict[str, Callable[..., str]]:
    """Snakemake reruns a job when `settings` or `code` changes. Each of `params` may be a function of wildcards.

    They are one string, because Snakemake follows only built-in types and does not notice two parameters that swap
    their values. `script:` would go by a file's time, and miss what it imports. Snakemake does not follow `command`,
    which is derived from the job's files, so this machine's paths and thread counts rerun nothing. Nor does a param
    named `untracked`, whose items only say where something is. `content` maps inputs to their planned hashes,
    which the job checks, and `sources` does the same for files that the planner read, which it only records.
    """
    script = WORKFLOW_ROOT / "workflow" / "scripts" / f"{name}.py"

    def values(wildcards: Any) -> dict[str, Any]:
        return {key: value(wildcards) if callable(value) else value for key, value in params.items()}

    def settings(wildcards: Any) -> str:
        own = values(wildcards)
        own.pop("untracked", None)
        return as_json(own | {"content": list(own["content"].values())} if "content" in own else own)

    def code(wildcards: Any) -> str:
        found = code_of((str(script), "*"), *SELECTED.findall(settings(wildcards)))
        # Under conda, the environment's own file stands for the versions.
        return json.dumps([found.digest, {} if in_conda else tool_versions(found.packages)])

    def command(wildcards: Any, input: Any, output: Any, threads: int, resources: Any) -> str:
        own, (code_digest, versions) = values(wildcards), json.loads(code(wildcards))
        order: Order = {
            "script": name,
            "wildcards": dict(wildcards.items()),
            "settings": json.loads(settings(wildcards)),
            "untracked": own.get("untracked", {}),
            "code": code_digest,
            "versions": versions,
            "inputs": _named(input),
            "outputs": _named(output),
            "planned": own.get("content", {}),
            "threads": threads,
            "gpu_slots": resources.get("gpu_slots", 0),
            "gpu_pays": bool(resources.get("gpu")),
            "is_submitted": is_submitted,
            "is_packed": bool(resources.get("packed")),
        }
        python = ["env", f"PYTHONPATH={_import_root()}", "python"] if in_conda else [sys.executable]
        # -P keeps the scripts' names from hiding modules. Standard input has no limit on length.
        return f"{shlex.join([*python, '-P', str(script)])} <<< {shlex.quote(json.dumps(order))}"

    return {"settings": settings, "code": code, "command": command}


@cache
def _import_root() -> str:
    """A folder from which a conda environment can import this package, and nothing else of ours."""
    link = Path(".snakemake/library", digest(str(PACKAGE))[:16], PACKAGE.name).absolute()
    if not link.is_symlink():
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(PACKAGE)
    return str(link.parent)
