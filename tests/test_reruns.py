"""A change against the jobs that it calls for. The rows that need MFA and Stanza are in integration/."""

import os
import shutil

import pytest
from projects import edit, stages


@pytest.fixture
def project(finished, tmp_path):
    return finished.with_own_checkout(tmp_path)


def test_a_fresh_checkout_a_touched_file_and_more_threads_rerun_nothing(project):
    os.utime(project.folder / "words.tsv")
    assert project.pending("--cores", "1", "--set-threads", "train_prosody=2") == set()


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"gpus_per_job": 0, "t5": {"epochs": 2}, "text_encoder": "other/encoder"}, set()),
        ({"analysis": {"bootstrap": 500, "filled_pauses": ["eh"]}}, {"tables"}),
        ({"seed": 2, "folds": 3}, {"train", "tables"}),
        ({"filters": {"min_words": 3}}, {"train", "tables"}),
    ],
)
def test_a_setting_reruns_the_stages_that_read_it(project, changes, expected):
    project.configure(**changes)
    pending = project.pending()
    assert (stages(pending), bool(pending)) == (expected, bool(expected))


def test_a_figure_setting_reruns_the_figures_and_the_report(project):
    project.configure(figures={"dpi": 100})
    assert {file.partition("/")[0] for file in project.pending()} == {"figures", "report.html"}


def test_final_pause_retrains_the_pause_condition_alone(project):
    files = [f"training/talk/compact/full/{name}/fold0.repeat0.parquet" for name in ("pause", "duration")]
    targets = [f"results/{file}" for file in files]
    project.configure(conditions=["duration", "pause"])
    project.run(*targets)
    project.configure(final_pause=True)
    assert project.pending(*targets) == {"corpora/talk/features/pause.parquet", files[0]}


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
    ("module", "old", "new", "expected"),
    [
        ("report/figures/marks.py", "PAGE_WIDTH_IN = 7", "PAGE_WIDTH_IN = 6", set()),
        ("report/page/page.css", "16px", "17px", set()),
        ("analysis/uncertainty.py", "0.975", "0.95", {"tables"}),
        ("analysis/min_et_al_2026.csv", "3.45", "3.46", {"tables"}),
        ("training/optimiser.py", "_MOMENTUM = 0.9", "_MOMENTUM = 0.8", {"train", "tables"}),
        ("estimators/compact/ramps.py", "_RAMPS = 7", "_RAMPS = 8", {"train", "tables"}),
        ("prosody/timing.py", "BIN_MS = 10", "BIN_MS = 20", {"train", "tables"}),
        ("language/syllables.py", "max(1,", "max(2,", {"train", "tables"}),
        ("align/matching.py", "0.85", "0.8", {"align", "train", "tables"}),
        (
            "corpora/word_table.py",
            "starts=per_sentence(starts,",
            "starts=per_sentence(starts + 0.01,",
            {"align", "train", "tables"},
        ),
    ],
)
def test_an_edit_reruns_the_stages_that_run_it(project, module, old, new, expected):
    edit(project.checkout, module, old, new)
    pending = project.pending()
    assert pending
    assert stages(pending) == expected


def test_comments_layout_additions_and_code_that_no_job_selects_rerun_nothing(project):
    library = project.checkout / "src" / "prosyntax"
    (library / "prosody" / "span.py").write_text("def measure(sentence):\n    return sentence.starts[:, None]\n")
    for module, old, new in [
        ("files/schemas.py", "FRAME_S = 0.01", '# A comment.\nFRAME_S = (\n    0.01\n)\n"""A docstring."""\nNEW = 1'),
        ("training/loop.py", "Take one step.", "Learn from one batch."),
        ("estimators/t5/network.py", "LAST_BIN = 255", "LAST_BIN = 127"),
        ("corpora/candor.py", "_MARGIN_S = 0.15", "_MARGIN_S = 0.2"),
        ("prosody/timing.py", "word - 2", "word - 3"),
        ("prosody/families.py", "FAMILIES = {", 'FAMILIES = {"span": Family(("pitch_span",)),'),
        ("prosody/registry.py", "FEATURES = {", 'FEATURES = {"rate": Feature(timing.speaking_rate),'),
        ("syntax/structures.py", "STRUCTURES = {", 'STRUCTURES = {"tags": Structure(_pos, _spaced),'),
    ]:
        edit(project.checkout, module, old, new)
    assert project.pending() == set()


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


def test_a_moved_corpus_retrains_nothing_and_hides_no_other_change(project):
    (project.folder / "words.tsv").rename(project.folder / "moved.tsv")
    project.configure(corpora={"talk": project.config["corpora"]["talk"] | {"path": "moved.tsv"}})
    assert stages(project.pending()) == {"tables"}
    project.configure(filters={"min_words": 3})
    assert stages(project.pending()) == {"train", "tables"}
