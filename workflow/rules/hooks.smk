# What is done before the first job, and after the last.

import time

from snakemake_logger_plugin_prosyntax import divert_job_output, tell

from prosyntax.planning.tools import require_tools
from prosyntax.provenance.allocation import drop_finished_copies

STARTED = time.time()


def corpora_due(*rules):
    return [plan[job.wildcards.corpus] for job in workflow.dag.needrun_jobs() if job.rule.name in rules]


def before_jobs(log_files):
    rules = {job.rule.name for job in workflow.dag.needrun_jobs()}
    with without_traceback():
        if "tables" in rules:
            results_folder.protect_real_results(plan)
        if not IN_CONDA:
            require_tools(to_align=corpora_due("align", "train_aligner"), to_track=corpora_due("tracks"))
    hand_over(plan)
    divert_job_output(log_files)


def after_jobs():
    drop_finished_copies()
    for file in map(Path, (layout.SUMMARY, layout.CALIBRATION_SUMMARY)):
        if file.exists() and file.stat().st_mtime >= STARTED:
            tell("\n" + file.read_text(encoding="utf-8"))
    if any(job.rule.name == "all" for job in workflow.dag.jobs):
        outputs = [str(file) for job in workflow.dag.jobs for file in job.output]
        if moved := results_folder.set_aside_outdated(outputs):
            tell(f"{moved:,} files of earlier runs were moved to {layout.OUTDATED}; see the README.txt there.")
        results_folder.drop_old_listings(plan)
