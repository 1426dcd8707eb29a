"""A change against the jobs that it calls for. The rows that need MFA and Stanza are in integration/."""

import os
import shutil

import pytest
from projects import stages


@pytest.fixture
def project(finished, tmp_path):
    return finished.with_own_checkout(tmp_path)


def test_a_fresh_checkout_a_touched_file_and_more_threads_rerun_nothing(project):
    os.utime(project.folder / "words.tsv")
    assert project.pending("--cores", "1", "--set-threads", "train_prosody=2") == set()


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"figures": {"dpi": 100}}, set()),
        ({"gpus_per_job": 0, "t5": {"epochs": 2}, "text_encoder": "other/encoder"}, set()),
        ({"analysis": {"bootstrap": 500, "filled_pauses": ["eh"]}}, {"tables"}),
        ({"final_pause": True}, set()),
        ({"seed": 1}, {"train", "tables"}),
        ({"filters": {"min_words": 3}}, {"train", "tables"}),
    ],
)
def test_a_setting_reruns_the_stages_that_read_it(project, changes, expected):
    project.configure(**changes)
    assert stages(project.pending()) == expected


@pytest.mark.parametrize(
    ("changes", "own"),
    [
        ({"conditions": ["duration", "pause"]}, "/pause/"),
        ({"structures": ["full", "pos"]}, "/pos/"),
        ({"repeats": 2}, "repeat1"),
        ({"run": ["talk", "synthetic"]}, "/synthetic/"),
    ],
)
def test_an_addition_trains_only_its_own_models(project, changes, own):
    project.configure(**changes)
    training = [file for file in project.pending() if file.startswith("training/")]
    assert training
    assert all(own in file for file in training)


@pytest.mark.parametrize(
    ("module", "expected"),
    [
        ("report/figures.py", set()),
        ("analysis/uncertainty.py", {"tables"}),
        ("training/optimiser.py", {"train", "tables"}),
        ("features/syllables.py", {"train", "tables"}),
        ("analysis/min_et_al_2026.csv", {"tables"}),
        ("align/matching.py", {"align", "train", "tables"}),
    ],
)
def test_an_edited_module_reruns_the_stages_that_use_it(project, module, expected):
    with open(project.checkout / "src" / "prosyntax" / module, "a") as file:
        file.write("EDITED = True\n")
    pending = project.pending()
    assert pending
    assert stages(pending) == expected


def test_results_remember_their_settings_without_snakemakes_folder(project):
    shutil.rmtree(project.folder / ".snakemake")
    assert not project.pending()
    project.configure(seed=1)
    assert stages(project.pending()) == {"train", "tables"}


def test_a_new_torch_retrains_and_nothing_earlier(project):
    (project.checkout / "src" / "torch-99.0.dist-info").mkdir()
    (project.checkout / "src" / "torch-99.0.dist-info" / "METADATA").write_text("Name: torch\nVersion: 99.0\n")
    assert stages(project.pending()) == {"train", "tables"}


def test_an_edit_that_keeps_a_files_size_and_time_is_noticed(project):
    assert not project.pending()
    trees = project.folder / "trees.tsv"
    before = trees.stat()
    trees.write_text(trees.read_text().replace("(VP", "(XP", 1))
    os.utime(trees, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert stages(project.pending()) == {"train", "tables"}
