"""The inside of a job: typed arguments, outputs that appear whole or not at all, and its record."""

import gc
import json
import os
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any, get_type_hints

import pyarrow as pa
from pydantic import TypeAdapter

from prosyntax.errors import InputError, Unusable
from prosyntax.files import layout
from prosyntax.files.atomic import replacing
from prosyntax.files.hashing import digest
from prosyntax.files.progress import progress, report_progress_to
from prosyntax.provenance.allocation import FinishedCopy, in_time
from prosyntax.provenance.gpus import own_gpu
from prosyntax.provenance.recording import Order, checked_input, write_records

_CONSOLE = 3
"""The rule's command sends all else to the log."""
_Script = Callable[..., Mapping[str, Any] | None]


def _listed(files: Mapping[str, str | list[str]]) -> list[str]:
    return [file for named in files.values() for file in ([named] if isinstance(named, str) else named)]


def _arguments(function: Callable[..., Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Each parameter takes the value of its name. A dataclass whose name is not given takes those of its fields."""
    arguments = {}
    for name, hint in get_type_hints(function, include_extras=True).items():
        if name in given:
            arguments[name] = TypeAdapter(hint).validate_python(given[name])
        elif isinstance(hint, type) and is_dataclass(hint):
            arguments[name] = hint(**_arguments(hint, given))
    return arguments


class _WithoutPandas:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ImportError


def _spare_arrow_pandas() -> None:
    """Arrow looks for pandas once, and if it is found imports it, which takes longer than most jobs' work."""
    sys.meta_path.insert(0, finder := _WithoutPandas())
    pa.array([0])
    sys.meta_path.remove(finder)


def _make(script: _Script, order: Order, hashes: dict[str, str], job_key: str) -> None:
    outputs = _listed(order["outputs"])
    checkpoint = Path(layout.CHECKPOINTS, digest(outputs[0])[:32])
    with ExitStack() as stack:
        stack.enter_context(own_gpu(order))
        started = time.time()
        partial = {name: stack.enter_context(replacing(Path(name))) for name in outputs}
        given = {
            **order["wildcards"],
            **order["settings"],
            **order["untracked"],
            **{name: files for name, files in order["inputs"].items() if files},
            **{k: partial[v] if isinstance(v, str) else [*map(partial.get, v)] for k, v in order["outputs"].items()},
            "threads": order["threads"],
            "log": sys.argv[1],
            "checkpoint_path": checkpoint,
            "job_key": job_key,
        }
        with in_time(order):
            facts = script(**_arguments(script, given)) or {}
        write_records(order, hashes | order["settings"].get("sources", {}), partial, facts, started)
    for file in checkpoint.parent.glob(f"{checkpoint.name}.*"):
        file.unlink()


def _carry_out(script: _Script, order: Order) -> None:
    hashes = dict(checked_input(path, order["planned"].get(path)) for path in _listed(order["inputs"]))
    job_key = digest([order["settings"], order["code"], order["versions"], list(hashes.values())])
    copy = FinishedCopy(_listed(order["outputs"]), job_key) if order["is_packed"] else None
    if copy and copy.exists():
        progress("done at an earlier start of its pack")
        copy.put_back()
        return
    _make(script, order, hashes, job_key)
    if copy:
        copy.keep()


def run(script: _Script) -> None:
    """Call a script with the Order on standard input, and record the facts that it returns.

    Its parameters are named after the rule's wildcards, params, inputs and outputs, or are `threads`, `log`,
    `checkpoint_path` or `job_key`, which names the job's data, code and settings. An absent input is left out.
    """
    # With Python's default, a third of the time of handling millions of rows goes to collecting garbage.
    gc.set_threshold(200_000)
    _spare_arrow_pandas()
    order: Order = json.load(sys.stdin)
    console, title = os.fdopen(_CONSOLE, "w", buffering=1), " ".join([order["script"], *order["wildcards"].values()])
    report_progress_to(console, title)
    try:
        _carry_out(script, order)
    except (InputError, Unusable, OSError) as error:
        for stream in (sys.stderr, console):
            print(f"\nprosyntax: {title}: {error}\n", file=stream)
        sys.exit(1)
    except Exception as error:
        print(f"\nprosyntax: {title}: {type(error).__name__}: {error}\n", file=console)
        raise
    # Tearing down PyTorch's and Arrow's objects one by one takes as long as importing them.
    gc.freeze()
