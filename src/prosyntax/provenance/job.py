"""The inside of a job: its files and settings, its log, and outputs that appear whole or not at all."""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from prosyntax.errors import InputError, Unusable
from prosyntax.files import layout
from prosyntax.files.atomic import replacing
from prosyntax.files.hashing import digest
from prosyntax.planning.garbage import collect_rarely
from prosyntax.progress import report_progress_to
from prosyntax.provenance.gpus import claim_gpu
from prosyntax.provenance.recording import hash_inputs, write_record

_LARGE_STATES_BYTES = 2**30


@dataclass
class Job:
    """`outputs` are temporary names. `facts` go into the job's provenance record."""

    wildcards: dict[str, str]
    settings: dict[str, Any]
    threads: int
    inputs: dict[str, list[Path]]
    outputs: dict[str, list[Path]]
    log: Path
    checkpoint_file: Path
    key: str
    """Names the job's data, code and settings."""
    facts: dict[str, Any] = field(default_factory=dict)

    def input(self, name: str) -> Path:
        return self.inputs[name][0]

    def optional_input(self, name: str) -> Path | None:
        return next(iter(self.inputs.get(name, ())), None)

    def output(self, name: str) -> Path:
        return self.outputs[name][0]


def _is_large(inputs: dict[str, list[Path]]) -> bool:
    """Whether a job needs a whole GPU: for a pretrained model, for frames of speech, or for much encoded text."""
    stored = sum(path.stat().st_size for path in inputs.get("states", ()))
    return bool({"encoder", "parser", "tracks"} & inputs.keys()) or stored > _LARGE_STATES_BYTES


@contextmanager
def running(uses_gpu: bool = False) -> Iterator[Job]:
    """Run the job that `command.script_params` describes on standard input; the log is argument 1.

    PyTorch must be imported inside the block, after the job has its threads and its GPU.
    """
    collect_rarely()
    described = json.load(sys.stdin)
    console = os.fdopen(os.dup(2), "w", buffering=1)
    with open(sys.argv[1], "w") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    title = " ".join([described["script"], *described["wildcards"].values()])
    report_progress_to(console, title)
    os.environ["OMP_NUM_THREADS"] = str(described["threads"])
    inputs, outputs = ({k: list(map(Path, v)) for k, v in described[part].items()} for part in ("inputs", "outputs"))
    first_output = next(iter(described["outputs"].values()))[0]
    checkpoint = Path(layout.CHECKPOINTS, f"{digest(first_output)[:32]}.safetensors")
    try:
        hashes = hash_inputs(path for paths in inputs.values() for path in paths)
        key = digest([described["settings"], described["code"], list(hashes.values())])
        with ExitStack() as stack:
            if uses_gpu:
                stack.enter_context(claim_gpu(whole=_is_large(inputs)))
            started = time.time()
            partial = {k: [stack.enter_context(replacing(path)) for path in v] for k, v in outputs.items()}
            job = Job(
                described["wildcards"],
                described["settings"],
                described["threads"],
                inputs,
                partial,
                Path(sys.argv[1]),
                checkpoint,
                key,
            )
            yield job
            written = {str(final): file for k in outputs for final, file in zip(outputs[k], partial[k], strict=True)}
            write_record(described, hashes, written, job.facts, started)
        checkpoint.unlink(missing_ok=True)
    except (InputError, Unusable, OSError) as error:
        for stream in (sys.stderr, console):
            print(f"\nprosyntax: {title}: {error}\n", file=stream)
        sys.exit(1)
    except Exception as error:
        print(f"\nprosyntax: {title}: {type(error).__name__}: {error}\n", file=console)
        raise
