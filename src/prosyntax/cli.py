"""The `prosyntax` command. Each subcommand imports what it needs, so that the others start quickly."""

import argparse
import json
import os
import shutil
import signal
import sys
from pathlib import Path

from prosyntax import __version__
from prosyntax.config.installation import WORKFLOW_ROOT, snakemake_command
from prosyntax.config.interpreter import collect_less_garbage
from prosyntax.errors import InputError
from prosyntax.files import layout

PROJECT_CONFIG = Path("config.yaml")
_MOST_PROBLEMS = 50


def _own_config() -> list[Path]:
    """The working directory's configuration: a project's, or the one that `api.estimate` left."""
    return [path for path in (PROJECT_CONFIG, Path(layout.API_CONFIG)) if path.exists()][:1]


def _run(options: list[str]) -> int:
    from prosyntax.config.files import read_config_file

    if not any(option.startswith("--configfile") for option in options):
        for file in _own_config():
            read_config_file(file)
            # --configfile takes many values, so another option must part it from a target.
            options = ["--configfile", str(file), "--cores", "all", *options]
    command = snakemake_command(options)
    os.execv(command[0], command)


def _schema(_: argparse.Namespace) -> int:
    from prosyntax.planning.settings import json_schema

    print(json.dumps(json_schema(), indent=1))
    return 0


def _init(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    copies = {
        folder / PROJECT_CONFIG: WORKFLOW_ROOT / "config" / "project.yaml",
        folder / "slurm" / "config.yaml": WORKFLOW_ROOT / "slurm" / "config.yaml",
    }
    if existing := [path for path in copies if path.exists()]:
        raise InputError(f"{existing[0]} exists already; nothing was changed.")
    for path, source in copies.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, path)
    print(f"Describe your corpus in {folder / PROJECT_CONFIG}, then run `prosyntax run` in that folder.")
    print(f"Every setting is explained in {WORKFLOW_ROOT / 'config' / 'config.yaml'}.")
    return 0


def _doctor(arguments: argparse.Namespace) -> int:
    from prosyntax.planning.doctor.diagnosis import diagnose

    verdicts = set()
    for verdict, text in diagnose(arguments.configfile or _own_config(), arguments.profile):
        print(f"{verdict:<8}{text}", flush=True)
        verdicts.add(verdict)
    return int("MISSING" in verdicts)


def _explain(arguments: argparse.Namespace) -> int:
    from prosyntax.provenance.explain import as_text, explain
    from prosyntax.provenance.results import Results

    if odd := [text for text in arguments.filters if "=" not in text]:
        raise InputError(f"{odd[0]!r} is not a filter of the form column=value.")
    filters = dict(text.split("=", 1) for text in arguments.filters)
    explanation = explain(Results(arguments.results), arguments.table.removesuffix(".csv"), filters)
    print(json.dumps(explanation, indent=1) if arguments.json else as_text(explanation))
    return 0


def _verify(arguments: argparse.Namespace) -> int:
    from prosyntax.provenance.results import Results
    from prosyntax.provenance.verify import verify

    cells, problems = verify(Results(arguments.results))
    for problem in problems[:_MOST_PROBLEMS]:
        print(problem)
    print(f"FAILED: {len(problems):,} problems." if problems else f"All {cells:,} cells and all hashes agree.")
    return int(bool(problems))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("prosyntax", description="Measure how much prosody tells about syntax.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    init = commands.add_parser("init", help="start a project folder")
    init.add_argument("folder", type=Path, metavar="DIR")
    commands.add_parser("run", help="run the workflow with ./config.yaml; any Snakemake options may follow")
    doctor = commands.add_parser("doctor", help="say what is missing, how long a run should take and what it can show")
    doctor.add_argument("--configfile", type=Path, nargs="+", help="default: ./config.yaml")
    doctor.add_argument("--profile", metavar="DIR", help="check a SLURM profile, and try PyTorch on a GPU node")
    explain = commands.add_parser("explain", help="trace a table's row back to the raw inputs")
    explain.add_argument("table", help="information, entropy, or another table's name")
    explain.add_argument("filters", nargs="*", metavar="column=value")
    explain.add_argument("--json", action="store_true", help="every job's whole record")
    verify = commands.add_parser("verify", help="recompute every table cell, and check the hashes")
    commands.add_parser("schema", help="print the JSON schema of a configuration").set_defaults(action=_schema)
    for command in (explain, verify):
        command.add_argument("--results", type=Path, default=Path(layout.RESULTS), help="default: ./results")
    for command, action in ((init, _init), (doctor, _doctor), (explain, _explain), (verify, _verify)):
        command.set_defaults(action=action)
    return parser


def main() -> int:
    collect_less_garbage()
    try:
        if sys.argv[1:2] == ["run"]:
            return _run(sys.argv[2:])
        arguments = _parser().parse_args()
        return int(arguments.action(arguments))
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        print(f"prosyntax: {error}", file=sys.stderr)
        return 1
