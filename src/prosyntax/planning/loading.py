"""Make the plan on the login node, and hand the same one to the compute nodes."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from prosyntax.config.files import read_config_file
from prosyntax.corpora.listing import Index
from prosyntax.files import layout
from prosyntax.files.atomic import write_atomically
from prosyntax.files.hashing import digest
from prosyntax.planning.checks import check
from prosyntax.planning.command import as_json
from prosyntax.planning.plan import Plan
from prosyntax.planning.settings import Config
from prosyntax.provenance.gpus import WRONG_BUILD_NOTE

_HANDED_OVER = "PROSYNTAX_PLAN"


def load_plan(
    config: Mapping[str, Any], files: Iterable[str | Path], is_main_process: bool, cores: int | None = None
) -> Plan:
    """A job on a cluster starts Snakemake again, when the configuration or the corpus may have been edited."""
    if not is_main_process and _HANDED_OVER in os.environ:
        stored = json.loads(Path(os.environ[_HANDED_OVER]).read_bytes())
        plan = Plan(Config.checked(stored["config"]), stored["cores"])
        plan.hashes = stored["hashes"]
        for name, (folder, index) in stored["listings"].items():
            plan[name].listing = folder, Index.model_validate(index)
        return plan
    for file in files:
        read_config_file(Path(file))
    plan = Plan(Config.checked(config), cores)
    check(plan)
    return plan


def hand_over(plan: Plan) -> None:
    """Store the plan under its own digest, and name the file in the environment that jobs inherit."""
    text = as_json({"config": plan.config, "cores": plan.cores, "hashes": plan.hashes, "listings": plan.listings()})
    os.environ[_HANDED_OVER] = layout.PLAN.format(key=digest(text)[:32])
    write_atomically(Path(os.environ[_HANDED_OVER]), text)
    WRONG_BUILD_NOTE.unlink(missing_ok=True)
