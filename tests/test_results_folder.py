"""What other commands, and later runs, may do to a study's files."""

import json
import os
import subprocess
import sys

import pyarrow as pa
import pytest
from projects import synthetic_words, write_word_table

from prosyntax.dataset.gather import gather
from prosyntax.files.hashing import content_sha256
from prosyntax.files.tables import read_table

KEPT = "results/corpora/talk/kept.parquet"


def interrupting(project, rule, code):
    """Run Python in the project's folder at the start of a rule's job, as another command might."""
    script = project.checkout / "workflow" / "scripts" / f"{rule}.py"
    script.write_text(f"import subprocess, sys\n{code}\n{script.read_text()}")


@pytest.fixture
def two_configs(project, tmp_path):
    sentences = synthetic_words(80)
    project.configure(corpora={"talk": write_word_table(project.folder, sentences)}, celex="celex.txt")
    (project.folder / "celex.txt").write_text("Head\\SylCnt\nthe\\1\n")
    (project.folder / "b").mkdir()
    write_word_table(project.folder / "b", [s | {"ends": [end - 0.01 for end in s["ends"]]} for s in sentences])
    other = {"talk": project.config["corpora"]["talk"] | {"path": "b/words.tsv"}}
    (project.folder / "other.yaml").write_text(json.dumps({"corpora": other}))
    return project.with_own_checkout(tmp_path), sentences


def test_a_second_command_changes_nothing_that_waiting_jobs_read(two_configs):
    project, sentences = two_configs
    dry_run = project.command("--dry-run", "--configfile", "other.yaml")
    doctor = [os.path.join(os.path.dirname(sys.executable), "prosyntax"), "doctor", "--configfile", "other.yaml"]
    calls = "\n".join(f"subprocess.run({command}, stdin=subprocess.DEVNULL)" for command in (dry_run, doctor))
    interrupting(project, "import_timings", calls)
    project.run(KEPT)
    assert "Reading the corpus talk" in (project.folder / "logs" / "talk" / "import_timings" / "0.log").read_text()
    assert read_table(project.folder / KEPT)["ends"][0].as_py() == sentences[0]["ends"]
    assert "corpora/talk/kept.parquet" in project.pending(KEPT, "--configfile", "other.yaml")


@pytest.mark.parametrize("file", ["celex.txt", "0.parquet"])
def test_a_job_refuses_an_input_that_is_not_what_was_planned(two_configs, file):
    project, _ = two_configs
    spoil = f"import pathlib\nfor file in pathlib.Path().glob('**/{file}'): open(file, 'a').write('of')"
    interrupting(project, "join" if file == "celex.txt" else "split", spoil)
    assert f"{file} is not what this run was planned on" in project.run(KEPT, "--cores", "1", fails=True).stderr


def test_planning_opens_no_new_recording_and_a_job_hashes_it(project):
    for name in ("ann/1", "bob/2"):
        (project.folder / "audio" / name).parent.mkdir(parents=True)
        (project.folder / "audio" / f"{name}.txt").write_text("Yes.")
    os.mkfifo(pipe := project.folder / "audio" / "ann" / "1.wav")  # Opening it would wait for ever.
    (recording := project.folder / "audio" / "bob" / "2.wav").write_text("sound")
    project.configure(corpora={"mine": {"format": "audio", "path": "audio"}})
    dry = subprocess.run(project.command("--dry-run"), cwd=project.folder, capture_output=True, text=True, timeout=120)
    assert all(f"\n{rule} " in dry.stdout for rule in ("read", "align", "parse", "tables"))
    pipe.unlink()
    project.run(manifest := "results/corpora/mine/manifests/0.parquet")
    assert project.record(manifest[8:])["facts"]["files"] == {"audio/bob/2.wav": content_sha256(recording)}
    os.utime(recording)
    assert not project.pending(manifest)
    recording.write_text("noise")
    assert project.pending(manifest)


@pytest.mark.parametrize("config", ["{}", "run: [synthetic]"])
def test_the_demonstration_never_replaces_real_results(finished, tmp_path, config):
    project = finished.copy_to(tmp_path / "copy")
    (project.folder / "config.yaml").write_text(config)
    before = content_sha256(project.results / "tables")
    assert "holds the results of talk" in project.run(fails=True).stderr
    assert content_sha256(project.results / "tables") == before
    assert not (project.results / "corpora" / "synthetic").exists()


def test_what_a_run_no_longer_has_is_set_aside_and_comes_back_without_training(finished, tmp_path):
    project = finished.copy_to(tmp_path / "copy")
    project.configure(conditions=["length"])
    assert "were moved to results/outdated" in project.run().stdout
    old = "surprisal/talk/compact/full/duration.parquet"
    assert [(project.results / folder / old).exists() for folder in (".", "outdated")] == [False, True]
    assert (project.results / "outdated" / "supplement.crate.zip").exists()
    listed = (project.results / "outdated" / "README.txt").read_text()
    assert ("results/training/talk/compact/full/duration\n" in listed, "/length" in listed) == (True, False)
    project.prosyntax("verify")
    project.configure(conditions=["duration"])
    assert not any(file.startswith("training/") for file in project.pending())


def test_a_sample_of_cut_sentences_has_its_own_share_of_the_faults():
    reasons = [None if n % 20 else "no tree" for n in range(1000)]
    joined = pa.table(
        {"sentence_id": list(map(str, range(1000))), "stage": [r and "parse" for r in reasons], "reason": reasons}
    )
    corpus = gather([joined], 100, drop_interpolated=False)
    faults = sum(row["stage"] == "parse" for row in corpus.excluded)
    assert (len(corpus.kept), len(corpus.excluded), 0 < faults <= 11) == (100, 900, True)
