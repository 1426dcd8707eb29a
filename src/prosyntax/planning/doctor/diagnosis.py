"""Check a machine and a configuration, and say how to get what is missing."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from snakemake.utils import update_config

from prosyntax.config.files import default_config, read_config_file
from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.planning.checks import check, check_corpus
from prosyntax.planning.corpus import Corpus
from prosyntax.planning.doctor.aligner import aligner
from prosyntax.planning.doctor.finding import Finding
from prosyntax.planning.doctor.forecast import run_time
from prosyntax.planning.doctor.machines import machines
from prosyntax.planning.doctor.sensitivity import sensitivity
from prosyntax.planning.doctor.trackers import pitch_trackers
from prosyntax.planning.plan import Plan
from prosyntax.planning.settings import Config


def load_config(files: Sequence[Path]) -> dict[str, Any]:
    config = default_config()
    for file in files:
        update_config(config, read_config_file(file))
    return config


def _corpus(corpus: Corpus) -> Iterator[Finding]:
    try:
        check_corpus(corpus)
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


def diagnose(config_files: Sequence[Path], profile: str | None = None) -> Iterator[Finding]:
    plan = Plan(Config.checked(load_config(config_files)))
    corpora = plan.used
    findings = [finding for corpus in corpora for finding in _corpus(corpus)]
    yield from findings
    can_plan = all(verdict != "MISSING" for verdict, _ in findings)
    try:
        if can_plan:
            check(plan)
    except InputError as error:
        can_plan = False
        yield "MISSING", str(error)
    yield aligner(corpora)
    yield from pitch_trackers(corpora)
    yield from machines(plan, profile)
    if can_plan:
        yield from (sensitivity(corpus) for corpus in plan.trained if corpus.pointwise_estimators)
        yield from run_time(plan, config_files)
