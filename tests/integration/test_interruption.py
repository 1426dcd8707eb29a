"""A real SLURM on one machine (see .ci/slurm), and jobs that are killed or run out of time or disk."""

import os
import re
import shutil
import signal
import subprocess
import time

import pytest
from profiles import write_profile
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


def on_slurm(project, tmp_path, **site):
    """Give the project a profile for the test cluster, and return a function that lists what was submitted."""
    write_profile(project.folder, slurm_partition="cpu", gpu_partition="gpu", max_hours=12, **site)
    requests = tmp_path / "requests.txt"
    wrap(project, tmp_path, "sbatch", f'echo "$@" >> {requests}')
    return lambda: [line for line in requests.read_text().splitlines() if "--comment rule_" in line]


def wrap(project, tmp_path, program, first):
    (tmp_path / program).write_text(f'#!/bin/sh\n{first}\nexec {shutil.which(program)} "$@"\n')
    (tmp_path / program).chmod(0o755)
    project.environment["PATH"] = f"{tmp_path}:{os.environ['PATH']}"


def asked(option, submission):
    return re.search(f" {option}[ =](\\S+)", submission)[1]


def test_slurm_gives_the_local_tables_even_after_scancel(local, tmp_path):
    project = Project(tmp_path / "cluster")
    project.configure(**local.config)
    for name in ("words.tsv", "trees.tsv"):
        shutil.copy(local.folder / name, project.folder)
    submitted = on_slurm(project, tmp_path)

    running = start(project, "results/summary.txt", "--cores", "all", "--logger", "prosyntax", *PROFILE.split())
    try:
        wait_for_third_epoch(project, running)
        queue = subprocess.check_output(["squeue", "--noheader", "--format", "%i %k"], text=True).splitlines()
        (job,) = (line.split()[0] for line in queue if "train_length" in line)
        subprocess.run(["scancel", job], check=True)
        assert running.wait(600) == 0, (project.folder / "output.txt").read_text()[-5000:]
    finally:
        running.kill()

    assert_resumed_to_the_same_scores(project, local)
    assert "jobs done" in (project.folder / "output.txt").read_text()
    assert project.table("information") == local.table("information")
    assert int(project.record(SCORES.removeprefix("results/"))["slurm_job_id"]) > int(job)
    assert {asked("-p", line) for line in submitted()} == {"cpu"}
    assert not any(word in line for line in submitted() for word in ("--gpus", "rule_collect", "rule_join"))
    base, first, retry = (line for line in submitted() if "--comment rule_train" in line)
    # Each is a pack of four jobs, which have ten minutes each and take turns with the memory.
    assert [int(asked("-t", line)) for line in (base, first, retry)] == [40, 40, 80]
    assert [int(asked("--mem", line)) for line in (first, retry)] == pytest.approx([3000, 6000], abs=50)


def test_a_pack_that_runs_out_of_time_goes_on_without_a_retry(project, local, tmp_path):
    """The requeueing is real. To save minutes, the second and third jobs to ask are told that their time is up."""
    other = SCORES.replace("fold0", "fold1")
    (project.folder / other).unlink()
    submitted, questions = on_slurm(project, tmp_path), tmp_path / "questions"
    count = f"echo >> {questions}; wc -l < {questions}"
    late = f'{shutil.which("squeue")} --noheader --jobs "$SLURM_JOB_ID" --format "%l 0:01 %S"'
    wrap(project, tmp_path, "squeue", f'case "$*" in *%L*) case $({count}) in 2|3) exec {late};; esac;; esac')
    project.run(SCORES, other, *PROFILE.split(), "--retries", "0")

    assert len(submitted()) == 1
    job = project.record(SCORES.removeprefix("results/"))["slurm_job_id"]
    assert "Restarts=2" in subprocess.check_output(["scontrol", "show", "job", job], text=True)
    logs = sorted((project.folder / LOG.replace("fold0", fold)).read_text() for fold in ("fold0", "fold1"))
    assert logs[0] == "done at an earlier start of its pack\n"
    assert logs[1].startswith("resuming after step 1 of epoch 1\n")
    assert all((project.folder / file).read_bytes() == (local.folder / file).read_bytes() for file in (SCORES, other))
    assert not list((project.results / ".cache" / "checkpoints").iterdir())


def test_a_gpu_that_cannot_be_used_ends_the_run_without_a_retry(project, tmp_path):
    """The GPU is a stand-in, and PyTorch is a build for CPUs."""
    submitted = on_slurm(project, tmp_path, gpu_pays_minutes=0)
    said = project.run(SCORES, "--logger", "prosyntax", *PROFILE.split(), fails=True).stderr
    (submission,) = submitted()
    assert (asked("-p", submission), asked("--gpus", submission)) == ("gpu", "1")
    assert all("-m pip install torch==" in text for text in (said, (project.folder / LOG).read_text()))
    assert "epoch" not in (project.folder / LOG).read_text()


def test_doctor_tells_what_this_cluster_needs(project, tmp_path):
    said = project.prosyntax("doctor", "--profile", str(REPOSITORY / "slurm"), fails=True).stdout
    assert ("SLURM is here" in said, "--slurm-no-account" in said, "lists no GPUs" in said) == (True, True, False)
    assert ("Set `max_hours: 12`" in said, "set `gpu_partition` to one of: gpu" in said) == (True, True)
    on_slurm(project, tmp_path)
    said = project.prosyntax("doctor", "--profile", "slurm", fails=True).stdout
    assert ("CPU jobs go to cpu" in said, "GPU jobs go to gpu" in said) == (True, True)
    assert re.search(r"MISSING On a compute node, .* CPUs only.*\n.* -m pip install torch==", said)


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
