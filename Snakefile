# How much does prosody tell about syntax? From raw speech to information tables.

from pathlib import Path

from snakemake.utils import min_version

from prosyntax.config.interpreter import collect_less_garbage

min_version("9.14")
collect_less_garbage()


configfile: Path(workflow.basedir, "config", "config.yaml")


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/estimators.smk"
include: "workflow/rules/downloads.smk"
include: "workflow/rules/read.smk"
include: "workflow/rules/align.smk"
include: "workflow/rules/parse.smk"
include: "workflow/rules/dataset.smk"
include: "workflow/rules/prosody.smk"
include: "workflow/rules/events.smk"
include: "workflow/rules/mpm.smk"
include: "workflow/rules/reverse.smk"
include: "workflow/rules/contexts.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/analyse.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/exports.smk"
include: "workflow/rules/hooks.smk"


rule all:
    default_target: True
    input:
        layout.SUMMARY,
        layout.REPORT,
        PAPER_TABLE_FILES,
        [corpus.file(layout.EXPORT, unit="sentences") for corpus in plan.running],
        [corpus.file(layout.SENTENCES) for corpus in plan.trained],
        [corpus.file(layout.FITS) for corpus in plan.trained if corpus.is_reviewed],
        [corpus.file(layout.TEXTGRIDS) for corpus in plan.trained if FROM_SPEECH in plan.predictors(corpus)],


rule calibration:
    input:
        layout.CALIBRATION,


rule supplement:
    input:
        layout.CRATE,


onstart:
    before_jobs(log)


onsuccess:
    after_jobs()
