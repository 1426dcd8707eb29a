import json
import os
import re
import shutil
import signal
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from projects import SMALL_MODEL, Project, synthetic_words, write_word_table

from prosyntax.api import estimate
from prosyntax.errors import InputError
from prosyntax.files.spreadsheets import read_csv


def test_the_files_and_columns_of_the_contract(finished):
    corpus = finished.results / "corpora" / "talk"
    sentences = pd.read_parquet(corpus / "sentences.parquet")
    surprisal = pd.read_parquet(finished.results / "surprisal" / "talk" / "compact" / "full" / "duration.parquet")
    assert {"sentence_id", "speaker", "fold", "words", "pause", "duration", "full"} <= set(sentences)
    assert surprisal[["sentence_id", "fold"]].values.tolist() == sentences[["sentence_id", "fold"]].values.tolist()
    assert sentences.groupby("speaker").fold.nunique().max() == 1
    assert float(finished.row("entropy", condition="duration")["nats"]) == pytest.approx(surprisal.nats.mean())
    assert "I(S;duration|N)" in finished.output


def test_only_the_runs_own_corpus_is_read(finished):
    assert [folder.name for folder in (finished.results / ".cache" / "listings").iterdir()] == ["talk"]


def test_faulty_sentences_are_listed_and_the_rest_are_kept(finished):
    excluded = read_csv(finished.results / "corpora" / "talk" / "excluded.csv")
    assert [(row["id"], row["stage"]) for row in excluded] == [("'=SUM(A1)", "align"), ("synthetic-0000000", "parse")]
    assert finished.row("entropy", condition="none")["n"] == "598"


@pytest.mark.parametrize(
    ("estimator", "measures", "ways"), [("reverse", "information", 2), ("compact", "recovered", 3)]
)
def test_a_planted_effect_is_found_and_its_parts_add_up(finished, estimator, measures, ways):
    row = finished.row("information", estimator=estimator, feature="duration", given="length")
    assert (float(row["ci_low"]) > 0, row["measures"]) == (True, measures)
    assert float(row["uncertainty_low"]) < float(row["uncertainty_coefficient"]) < float(row["uncertainty_high"])
    parts = pd.DataFrame(finished.table("location")).astype({"nats": float})
    parts = parts[(parts.given == "length") & (parts.estimator == estimator)]
    assert parts.groupby("by").nats.sum().tolist() == pytest.approx([float(row["nats"])] * ways, abs=1e-4)
    first = parts[parts.category == "1"].iloc[0]
    assert (first.words, float(first.nats_per_word)) == ("598", pytest.approx(first.nats))


def test_too_many_faults_stop_the_run_with_a_list(project):
    sentences = synthetic_words(100)
    for sentence in sentences[:20]:
        sentence["tree"] = "(NP (NN other))"
    project.configure(corpora={"talk": write_word_table(project.folder, sentences)})
    shown = project.prosyntax("run", "results/corpora/talk/folds.parquet", "--retries", "1", fails=True).stderr
    assert shown.count("20 of 100 sentences are unusable") == shown.count("Its log: logs/talk/gather.log") == 1
    assert ("1 job failed" in shown, "Error in rule" in shown, len(shown.splitlines()) < 20) == (True, False, True)
    (log,) = (project.folder / ".snakemake" / "log").iterdir()
    assert (log.name in shown, "Error in rule gather" in log.read_text()) == (True, True)
    assert len(read_csv(project.folder / "logs" / "talk" / "excluded.csv")) == 20
    assert not list((project.results / "corpora" / "talk").glob("*.parquet"))


def test_a_synthetic_run_is_marked_and_lies_just_above_its_truth(project):
    corpus = {"sentences": 1500, "conditions": ["length"], "structures": ["full", "brackets"], "compact": SMALL_MODEL}
    project.configure(corpora={"synthetic": corpus})
    shown = project.prosyntax("run", "results/summary.txt")
    assert "SYNTHETIC DATA" in shown.stdout
    assert shown.stdout.strip() == (project.results / "summary.txt").read_text().strip()
    assert (len(shown.stderr.splitlines()) < 20, "\x1b" in shown.stderr) == (True, False)
    for row in project.table("entropy"):
        assert row["synthetic"] == "True"
        assert 0 < float(row["nats"]) - float(row["true_nats"]) < 0.4


def test_an_unconverged_fold_is_marked_wherever_it_is_used(finished, tmp_path):
    project = finished.copy_to(tmp_path / "copy")
    project.configure(
        compact=SMALL_MODEL | {"learning_rate": 1e-6, "epochs": 1, "base_epochs": 1}, conditions=["length"]
    )
    summary = project.run("results/summary.txt", "results/tables/paper/table2.md").stdout
    assert all("NOT CONVERGED" in row["note"] for row in project.table("information") + project.table("entropy"))
    assert "NOT CONVERGED" in summary
    assert "had not converged" in (project.results / "tables" / "paper" / "table2.md").read_text()


def test_variants_train_on_less_and_any_column_is_a_feature(project):
    small, large = project.folder / "small", project.folder / "large"
    corpora = {}
    for folder, size in ((small, 120), (large, 360)):
        folder.mkdir()
        write_word_table(folder, synthetic_words(size))
        table = pd.read_csv(folder / "words.tsv", sep="\t")
        table.assign(loudness=table.end.where(table.index % 9 > 0)).to_csv(folder / "words.tsv", sep="\t", index=False)
        corpora[folder.name] = {
            "format": "word_table",
            "path": str(folder / "words.tsv"),
            "trees": str(folder / "trees.tsv"),
        }
    analysis = {"size_matched": True, "learning_curve": True}
    project.configure(
        corpora=corpora, conditions=["loudness"], structures=["pos"], compact=SMALL_MODEL, analysis=analysis
    )
    files = [f"training/large/compact@{variant}/pos/loudness/fold0.repeat0.parquet" for variant in ("matched", "half")]
    assert set(files) <= project.pending()
    project.run(*(f"results/{file}" for file in files))
    matched, half = (project.record(file)["facts"] for file in files)
    assert (matched["n_training"], half["n_training"]) == (88, (360 - half["n_test"] - half["n_validation"]) // 2)


def test_the_api_gives_the_workflows_numbers_and_the_command_line_carries_on(finished, tmp_path, capsys):
    words = pd.read_csv(finished.folder / "words.tsv", sep="\t")
    trees = dict(line.split("\t") for line in (finished.folder / "trees.tsv").read_text().splitlines())
    settings = {key: value for key, value in finished.config.items() if key != "corpora"}
    tables = estimate(words, trees, directory=tmp_path, cores=1, style="planned", **settings | {"folds": np.int64(2)})
    expected = [float(row["nats"]) for row in finished.table("information")]
    assert tables["information"].nats.tolist() == pytest.approx(expected, abs=1e-12)
    assert re.search(r"^(\d+) of \1 jobs done", capsys.readouterr().err, re.MULTILINE)
    assert "Provided cores: 1" in next((tmp_path / ".snakemake" / "log").iterdir()).read_text()
    assert all((tmp_path / "results" / file).exists() for file in ("report.html", "exports/data/words.csv.gz"))
    there = Project(tmp_path)
    (tmp_path / "config.yaml").unlink()
    assert there.prosyntax("run").stderr.startswith("Nothing to be done")
    assert "a run has nothing to do" in there.prosyntax("doctor").stdout
    with pytest.raises(InputError, match=r"no column named end[^\n]*$"):
        estimate(words.drop(columns="end"), trees, directory=tmp_path, progress=False)
    with pytest.raises(InputError, match="`cores` must be"):
        estimate(words, trees, directory=tmp_path, cores=0)
    assert not capsys.readouterr().err


def test_an_interrupted_call_stops_the_workflow_and_unlocks_its_folder(tmp_path, monkeypatch):
    def interrupt(text):
        if "jobs done" in text:
            raise KeyboardInterrupt

    write_word_table(tmp_path, synthetic_words(100))
    monkeypatch.setattr("sys.stderr", SimpleNamespace(write=interrupt, flush=lambda: None))
    # A shell's background jobs, and all that they start, ignore the signal.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        estimate(tmp_path / "words.tsv", tmp_path / "trees.tsv", directory=tmp_path, estimators=["reverse"], cores=1)
    signal.signal(signal.SIGINT, before)
    assert not any(tmp_path.glob(".snakemake/locks/*"))
    assert not (tmp_path / "results" / "tables").exists()


def test_init_and_doctor(project):
    os.remove(project.folder / "config.yaml")
    project.prosyntax("init", ".")
    assert "exists already" in project.prosyntax("init", ".", fails=True).stderr
    assert "train_prosody" in project.prosyntax("run", "results/summary.txt", "--dry-run").stdout
    project.configure(corpora={"mine": {"format": "audio", "path": "nowhere"}})
    project.environment["PATH"] = os.path.dirname(shutil.which("bash"))
    report = project.prosyntax("doctor", fails=True).stdout
    assert "MISSING The `path` of the corpus mine does not exist" in report
    assert "MISSING `mfa` is not on PATH" in report
    assert "`acoustic_model` of mine will be downloaded" in report


def test_raw_audio_without_the_aligner_stops_before_any_job(project):
    (project.folder / "audio").mkdir()
    for name in ("a.wav", "a.txt"):
        (project.folder / "audio" / name).write_text("Hello.")
    project.configure(corpora={"mine": {"format": "audio", "path": "audio", "speaker": "ann"}})
    project.environment["PATH"] = os.path.dirname(shutil.which("bash"))
    assert "`mfa` is not on PATH" in project.run(fails=True).stderr
    assert not (project.folder / "logs").exists()


def test_stored_files_carry_their_format(finished):
    assert (
        json.loads((finished.results / "study.json").read_text())["format"]
        == finished.record("study.json")["format"]
        == 3
    )
