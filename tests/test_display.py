"""What `--logger prosyntax` shows, on a workflow of shell commands."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress

from snakemake_logger_plugin_prosyntax.jobs import Failure, Job, failures_among

SNAKEFILE = r"""
from snakemake_logger_plugin_prosyntax import divert_job_output, tell

COMMANDS = {
    "fine": "echo noise >&3",
    "faulty": "printf 'work\\n\\nprosyntax: step: The input [red]is bad:\\n  here\\n\\n'; false",
    "crashing": "{sys.executable} -c '1/0'",
    "killed": "bash -c 'kill -9 $$'",
    "slow": "echo epoch 1; sleep 60",
}

rule step:
    output: "{kind}.{number}"
    log: "logs/{kind}.{number}.log"
    params: lambda w: COMMANDS[w.kind].replace("{sys.executable}", sys.executable)
    shell: "({params}) 3>&2 >{log} 2>&1; touch {output}"

onstart:
    divert_job_output(log)

onsuccess:
    tell("The summary")
"""


def command(folder, *options):
    (folder / "Snakefile").write_text(SNAKEFILE)
    return [sys.executable, "-m", "snakemake", "-d", folder, "-s", folder / "Snakefile", *options, "--cores", "1"]


def run(folder, *options):
    return subprocess.run(command(folder, *options, "--logger", "prosyntax"), capture_output=True, text=True)


def test_each_cause_is_shown_once_with_a_log(tmp_path):
    done = run(tmp_path, "faulty.1", "faulty.2", "crashing.1", "killed.1", "fine.1", "--keep-going", "--retries", "1")
    shown = done.stderr
    assert (done.returncode, done.stdout) == (1, "")
    causes = ["): The input [red]is bad:\n  here\n  Its log: logs/faulty.", "): ZeroDivisionError", "memory runs out"]
    assert [shown.count(text) for text in (*causes, "4 jobs failed")] == [1] * 4
    assert not any(text in shown for text in ("noise", "Killed", "Traceback", "Error in rule", "WorkflowError"))
    assert "noise" in next((tmp_path / ".snakemake" / "log").iterdir()).read_text()


def test_of_jobs_that_a_cluster_ran_as_one_only_the_faulty_are_blamed(tmp_path):
    (tmp_path / "0").write_text("epoch 6 of 6")
    (tmp_path / "1").write_text("prosyntax: train a: No words.")
    (tmp_path / "2").write_text("prosyntax: train b: The fault of an earlier run.")
    os.utime(tmp_path / "2", (0, 0))
    done, faulty, not_started = (Job(number, "train", {}, [str(tmp_path / str(number))]) for number in range(3))
    assert failures_among([done, faulty, not_started], None, ["slurm"]) == [
        Failure(faulty, "No words.", faulty.log_files)
    ]
    assert [failure.log_files for failure in failures_among([done, not_started], None, ["slurm"])] == [["slurm"]]
    assert failures_among([done], "TIMEOUT", [])[0].cause == "TIMEOUT"


def test_snakemake_still_answers_its_own_options_and_errors(tmp_path):
    assert "rule step:" in run(tmp_path, "fine.1", "--dry-run").stdout
    assert "No rule to produce nothing" in run(tmp_path, "nothing").stderr
    quiet = run(tmp_path, "fine.1", "--quiet")
    assert (quiet.stdout, quiet.stderr) == ("The summary\n", "")


def test_a_terminal_shows_what_a_job_is_doing_and_ctrl_c_is_no_failure(tmp_path):
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        command(tmp_path, "slow.1", "--logger", "prosyntax"),
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A shell's background jobs ignore it.
    )
    os.close(theirs)
    shown = b""
    while b"step (slow, number 1): epoch 1" not in shown:
        shown += os.read(ours, 4096)
    os.killpg(process.pid, signal.SIGINT)
    with suppress(OSError):
        while more := os.read(ours, 4096):
            shown += more
    os.close(ours)
    assert (process.wait(), b"Stopped." in shown, b"failed" in shown) == (1, True, False)
    assert shown.rfind(b"\x1b[?25h") > shown.rfind(b"\x1b[?25l"), "the cursor is back"
    assert not any(tmp_path.glob(".snakemake/locks/*"))
