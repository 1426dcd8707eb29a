# What is done before the first job, and after the last.

import shutil
import time

STARTED = time.time()


def before_jobs():
    rules = {job.rule.name for job in workflow.dag.needrun_jobs()}
    with without_traceback():
        if "tables" in rules:
            results_folder.protect_real_results(plan)
        if rules & {"align", "train_aligner"} and not IN_CONDA and not shutil.which("mfa"):
            raise InputError(
                "Aligning needs the Montreal Forced Aligner, and `mfa` is not on PATH. "
                "Add --sdm conda, or see `prosyntax doctor`."
            )
    hand_over(plan)


def after_jobs():
    for file in map(Path, (layout.SUMMARY, layout.CALIBRATION_SUMMARY)):
        if file.exists() and file.stat().st_mtime >= STARTED:
            print("", file.read_text(encoding="utf-8"), sep="\n")
    if any(job.rule.name == "all" for job in workflow.dag.jobs):
        results_folder.set_aside_outdated([str(file) for job in workflow.dag.jobs for file in job.output])
        results_folder.drop_old_listings(plan)
