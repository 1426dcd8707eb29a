"""A real one-node SLURM (see .ci/slurm), and jobs that are killed or run out of disk."""

import os
import shutil
import signal
import subprocess
import time

import pytest
from projects import REPOSITORY, SMALL_MODEL, Project, synthetic_words, write_word_table

pytestmark = pytest.mark.integration

SCORES = "results/training/talk/compact/full/length/fold0.repeat0.parquet"
LOG = "logs/talk/train/compact/full/length/fold0.repeat0.log"
# The test cluster keeps no accounts, and its jobs are short.
PROFILE = (
    "--profile slurm --slurm-status-command squeue --slurm-no-account "
    "--seconds-between-status-checks 1 --slurm-init-seconds-before-status-checks 1"
)


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("local"))
    corpus = write_word_table(project.folder, synthetic_words(600))
    model = SMALL_MODEL | {"epochs": 40}
    project.configure(corpora={"talk": corpus}, conditions=["length"], structures=["full"], folds=2, compact=model)
    project.run("results/summary.txt")
    return project


@pytest.fixture
def project(local, tmp_path):
    project = local.copy_to(tmp_path / "copy")
    (project.folder / SCORES).unlink()
    (project.folder / LOG).unlink()
    return project


def start(project, *options):
    environment = os.environ | project.environment
    with open(project.folder / "output.txt", "w") as output:
        files = {"stdout": output, "stderr": output, "cwd": project.folder}
        return subprocess.Popen(project.command(*options), env=environment, start_new_session=True, **files)


def wait_for_third_epoch(project, running):
    log = project.folder / LOG
    while not (log.exists() and "epoch 3 of" in log.read_text()):
        assert running.poll() is None, (project.folder / "output.txt").read_text()[-5000:]
        time.sleep(0.02)


def assert_resumed_to_the_same_scores(project, local):
    assert "resuming after epoch" in (project.folder / LOG).read_text()
    assert (project.folder / SCORES).read_bytes() == (local.folder / SCORES).read_bytes()
    assert not list((project.results / ".cache" / "checkpoints").iterdir())


def test_slurm_gives_the_local_tables_even_after_scancel(local, tmp_path):
    project = Project(tmp_path / "cluster")
    project.configure(**local.config)
    for name in ("words.tsv", "trees.tsv"):
        shutil.copy(local.folder / name, project.folder)
    shutil.copytree(REPOSITORY / "slurm", project.folder / "slurm")
    requests = tmp_path / "requests.txt"
    (tmp_path / "sbatch").write_text(f'#!/bin/sh\necho "$@" >> {requests}\nexec {shutil.which("sbatch")} "$@"\n')
    (tmp_path / "sbatch").chmod(0o755)
    project.environment["PATH"] = f"{tmp_path}:{os.environ['PATH']}"

    running = start(project, "results/summary.txt", "--cores", "all", *PROFILE.split())
    try:
        wait_for_third_epoch(project, running)
        queue = subprocess.check_output(["squeue", "--noheader", "--format", "%i %k"], text=True).splitlines()
        (job,) = (line.split()[0] for line in queue if "rule_train_length" in line and line.endswith("length_0_0"))
        subprocess.run(["scancel", job], check=True)
        assert running.wait(600) == 0, (project.folder / "output.txt").read_text()[-5000:]
    finally:
        running.kill()

    assert_resumed_to_the_same_scores(project, local)
    assert project.table("information") == local.table("information")
    assert int(project.record(SCORES.removeprefix("results/"))["slurm_job_id"]) > int(job)
    submitted = [line for line in requests.read_text().splitlines() if "--comment rule_" in line]
    assert all(("--gpus=1" in line) == ("--comment rule_train_" in line) for line in submitted)
    assert not any("rule_collect" in line or "rule_join" in line for line in submitted)
    first, retry = (
        int(line.split("--mem ")[1].split()[0])
        for line in submitted
        if "length_0_0 " in line and "rule_train_length" in line
    )
    assert retry == pytest.approx(2 * first, abs=1)


def test_doctor_tells_what_this_cluster_needs(project):
    said = project.prosyntax("doctor").stdout
    assert ("SLURM is here" in said, "--slurm-no-account" in said, "lists no GPUs" in said) == (True, True, False)


def test_sigkill_leaves_no_output_and_the_job_resumes(project, local):
    running = start(project, SCORES)
    wait_for_third_epoch(project, running)
    os.killpg(running.pid, signal.SIGKILL)
    running.wait()
    assert not (project.folder / SCORES).exists()
    project.run("--unlock")
    project.run(SCORES)
    assert_resumed_to_the_same_scores(project, local)


def test_a_full_disk_leaves_no_output_and_the_job_resumes(project, local):
    folder = (project.folder / SCORES).parent
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8k", "tmpfs", folder], check=True)
    try:
        assert "No space left" in project.run(SCORES, fails=True).stderr
        assert not list(folder.iterdir())
    finally:
        subprocess.run(["umount", folder], check=True)
    project.run(SCORES)
    assert_resumed_to_the_same_scores(project, local)
