"""Each job's own record of what it read, how it ran and what it wrote."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypedDict

from prosyntax.config.installation import WORKFLOW_ROOT
from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.files.atomic import write_atomically
from prosyntax.files.hashing import content_sha256, size_and_time
from prosyntax.provenance.versions import DEFINE_RESULTS

_PACKAGES = ("prosyntax", "numpy", "pyarrow", "pandas", "scipy", "matplotlib", "soundfile", *DEFINE_RESULTS)
_LISTED = re.compile(layout.LISTING.format(corpus="(?P<corpus>[^/]+)", key=r"\w+") + r"/(?P<shard>\d+)\.parquet")


class Order(TypedDict):
    """What a rule tells its script. `planned` has the hash of an input, or of a manifest's part, as planned."""

    script: str
    wildcards: dict[str, str]
    settings: dict[str, Any]
    untracked: dict[str, Any]
    code: str
    versions: dict[str, str | None]
    inputs: dict[str, str | list[str]]
    outputs: dict[str, str | list[str]]
    planned: dict[str, str]
    threads: int
    gpu_slots: int
    gpu_pays: bool
    is_submitted: bool
    """To a cluster, by Snakemake. A run inside the user's own allocation submits nothing."""
    is_packed: bool


class Record(TypedDict):
    """A file of results/provenance/jobs. `inputs` maps files to their hashes."""

    format: int
    output: str
    sha256: str
    size_and_time: list[int]
    script: str
    wildcards: dict[str, str]
    settings: dict[str, Any]
    threads: int
    inputs: dict[str, str]
    facts: dict[str, Any]
    code: dict[str, Any]
    versions: dict[str, str]
    hardware: dict[str, Any]
    slurm_job_id: str | None
    started: str
    seconds: float


def _sha256(path: str) -> str:
    """A file that is just as its own job left it is not read again."""
    record = Path(layout.record_of(path))
    noted = json.loads(record.read_text()) if layout.may_have_record(path) and record.exists() else {}
    return noted["sha256"] if noted.get("size_and_time") == size_and_time(path)[:2] else content_sha256(path)


def checked_input(path: str, planned: str | None) -> tuple[str, str]:
    """An input's name and hash for the record, if it holds what was planned. A listed shard goes by its manifest's."""
    name, sha256 = path, _sha256(path)
    holds = [sha256]
    if listed := _LISTED.fullmatch(path):
        parts = json.loads(Path(path).with_name(layout.LISTING_INDEX).read_bytes())["shards"][int(listed["shard"])]
        name, holds = layout.MANIFEST.format(**listed.groupdict()), parts.values() if parts["file"] == sha256 else []
    if planned and planned not in holds:
        raise InputError(f"{path} is not what this run was planned on. Did it change meanwhile? Run again.")
    return name, sha256


def _commit() -> dict[str, Any]:
    if not ((WORKFLOW_ROOT / ".git").exists() and shutil.which("git")):
        return {"commit": None, "modified": None}
    command = ["git", "--no-optional-locks", "-C", str(WORKFLOW_ROOT), "status", "--porcelain=v2", "--branch", "--"]
    lines = subprocess.run(
        [*command, "Snakefile", "src", "workflow"], capture_output=True, text=True, check=False
    ).stdout.splitlines()
    commit = next((line.split()[-1] for line in lines if line.startswith("# branch.oid")), None)
    return {"commit": commit, "modified": any(not line.startswith("#") for line in lines) if commit else None}


def _hardware() -> dict[str, Any]:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    cpu = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())
    torch = sys.modules.get("torch")
    gpu = torch.cuda.get_device_name() if torch and torch.cuda.is_initialized() else None
    return {"cpu": cpu, "gpu": gpu, "system": f"{platform.system()} {platform.machine()}"}


def write_records(
    order: Order, inputs: Mapping[str, str], outputs: Mapping[str, Path], facts: Mapping[str, Any], started: float
) -> None:
    """One Record per output. `outputs` maps each final name to the finished temporary file."""
    loaded = {name: module for name in _PACKAGES if (module := sys.modules.get(name))}
    versions = {name: str(getattr(module, "__version__", "")) for name, module in loaded.items()}
    shared = {
        "format": layout.FORMAT_VERSION,
        **{key: value for key, value in order.items() if key in ("script", "wildcards", "settings", "threads")},
        "inputs": inputs,
        "facts": facts,
        "code": {"digest": order["code"], **_commit()},
        "versions": {"python": platform.python_version(), **versions},
        "hardware": _hardware(),
        "slurm_job_id": os.environ.get("SLURM_JOB_ID"),
        "started": datetime.fromtimestamp(started, UTC).isoformat(timespec="seconds"),
        "seconds": round(time.time() - started, 2),
    }
    for name, file in outputs.items():
        own = {"output": name, "sha256": content_sha256(file), "size_and_time": size_and_time(str(file))[:2]}
        write_atomically(Path(layout.record_of(name)), json.dumps(own | shared, indent=1))
