# The plan of the run, and the few functions that tie it to Snakemake.

import shutil
import time
from pathlib import Path

from snakemake.settings.types import DeploymentMethod

from prosyntax.files import layout
from prosyntax.catalogue import PAPER_TABLES, tables_of
from prosyntax.config.conditions import CONTEXTS, TEXTS
from prosyntax.errors import InputError
from prosyntax.planning.command import script_params
from prosyntax.config.files import check_config_files
from prosyntax.planning.results_folder import keep_with_results
from prosyntax.planning.plan import Plan, any_of
from prosyntax.planning.resources import scaled, training_needs
from prosyntax.planning.listing import reader_settings
from prosyntax.provenance.digests import mfa_version, package_version
from prosyntax.files.schemas import FROM_SPEECH, FROM_TEXT

STARTED = time.time()
IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
ALIGNER_RULES = ("align", "train_aligner")
COMMAND = "{params.command} {log:q}"

try:
    check_config_files(workflow.config_settings.configfiles)
    plan = Plan(config, workflow.is_main_process)
    if workflow.is_main_process:
        plan.check()
        keep_with_results()
except InputError as error:
    raise SystemExit(f"\nprosyntax: {error}\n") from None

GPUS = plan.config["gpus_per_job"]
TABLE_FILES = expand(layout.TABLE, table=tables_of(plan.predictions()))
PAPER_TABLE_FILES = expand(layout.PAPER_TABLE, table=PAPER_TABLES * bool(plan.names), suffix=["csv", "md", "tex"])


wildcard_constraints:
    corpus=any_of(plan.by_name),
    shard=r"\d+",
    estimator=r"[\w@]+",
    structure=r"\w+",
    feature=r"\w+",
    context=any_of(CONTEXTS),
    condition=r"[\w+]+",
    family=r"\w+",
    predictor=any_of([FROM_SPEECH, FROM_TEXT]),
    mask=r"\w+",
    task=r"\w+",
    probe=r"\w+",
    representation=r"[\w.-]+",
    fold=r"\d+",
    repeat=r"\d+",


def job(script, settings=lambda wildcards: {}):
    """The params with which a rule runs workflow/scripts/<script>.py."""
    return script_params(script, settings, IN_CONDA)


def download(script, identity=lambda wildcards: {}):
    """The params of a download. Only `identity` repeats it: neither new code nor another mirror does."""
    mirrors = plan.config["downloads"]
    command = job(script, lambda wildcards: mirrors | identity(wildcards))["command"]
    return {"identity": identity, "command": command}


def settings_of(wildcards, *keys):
    return {key: plan[wildcards.corpus].settings[key] for key in keys}


def by_content(path):
    """A user's own file counts by the hash in the job's settings, so its time is ignored."""
    return ancient(path) if path in plan.own_files else path or []


def manifest(wildcards, shard=None):
    corpus = plan[wildcards.corpus]
    path = corpus.file(layout.MANIFEST, shard=wildcards.get("shard", shard))
    return path if corpus.is_downloaded else ancient(path)


def manifests(wildcards):
    return [manifest(wildcards, shard) for shard in plan[wildcards.corpus].shards]


def shard_content(wildcards, part):
    return {"shard_content": plan[wildcards.corpus].shard_digest(wildcards.shard, part)}


def words(wildcards):
    """The size of the job's shard, of its corpus, or else of all corpora."""
    if not wildcards.get("corpus"):
        return sum(corpus.words() for corpus in plan.trained)
    return plan[wildcards.corpus].words(wildcards.get("shard"))


def aligner_inputs(wildcards, *kinds):
    return {kind: by_content(plan[wildcards.corpus].mfa_model(kind)) for kind in kinds}


def aligner_settings(wildcards, *kinds):
    models = [plan[wildcards.corpus].mfa_model(kind) for kind in kinds]
    return {"models": plan.content_of(models), "mfa": None if IN_CONDA else mfa_version()}


def aligner_training_settings(wildcards):
    corpus = plan[wildcards.corpus]
    return aligner_settings(wildcards, "dictionary") | {
        "shard_content": corpus.shard_digests("audio"),
        "recipe": plan.content_of([corpus.settings["align"]["recipe"]]),
    }


def gather_settings(wildcards):
    own = settings_of(wildcards, "folds", "seed", "max_sentences", "max_excluded_share")
    return own | {"is_parsed": plan[wildcards.corpus].needs_parser}


def download_reader(corpus):
    return lambda wildcards: reader_settings(corpus.settings) | {"path": layout.LIBRITTS, "shards": len(corpus.shards)}


def import_settings(wildcards):
    return {"table": plan.content_of([plan[wildcards.corpus].settings["path"]])}


def training_inputs(wildcards):
    return {name: list(map(by_content, files)) for name, files in plan.training.inputs(wildcards).items()}


def require_aligner():
    aligns = any(job.rule.name in ALIGNER_RULES for job in workflow.dag.needrun_jobs())
    if aligns and not IN_CONDA and not shutil.which("mfa"):
        raise SystemExit(
            "\nprosyntax: Aligning needs the Montreal Forced Aligner, and `mfa` is not on PATH. "
            "Add --sdm conda, or see `prosyntax doctor`.\n"
        )


def show_summaries():
    for file in map(Path, (layout.SUMMARY, layout.CALIBRATION_SUMMARY)):
        if file.exists() and file.stat().st_mtime >= STARTED:
            print("", file.read_text(encoding="utf-8"), sep="\n")
