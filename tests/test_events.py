"""Events on synthesised speech, whose tone types no open corpus has."""

import numpy as np
import pandas as pd
import parselmouth
import pyarrow as pa
import pytest
from projects import SMALL_MODEL, Project, edit
from voices import write_tobi_corpus

from prosyntax.files.schemas import EVENTS, Joined
from prosyntax.files.tables import from_rows
from prosyntax.prosody.events.classifiers import classify
from prosyntax.prosody.events.label_files import label_source
from prosyntax.prosody.events.prediction import predict
from prosyntax.prosody.events.settings import Ensemble
from prosyntax.prosody.events.text import text_words
from prosyntax.prosody.events.tobi import events_of
from prosyntax.prosody.events.words import Words
from prosyntax.syntax.trees import linearise


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("events") / "my events é")
    project.configure(
        corpora={"sung": write_tobi_corpus(project.folder / "sung", 6, 60) | {"labels_by": "a synthesiser"}},
        conditions=["pitch"],
        export_features=["accent_posterior", "boundary_tone_posterior", "accent_from_text"],
        structures=["pos"],
        folds=2,
        compact=SMALL_MODEL | {"epochs": 15},
    )
    project.output = project.run().stdout
    return project


def test_every_event_and_tone_type_is_found_on_held_out_speakers(labelled):
    for event in EVENTS:
        row = labelled.row("events", event=event, predictor="speech")
        assert min(float(row["accuracy"]), float(row["f1"])) > 0.9 > float(row["majority_accuracy"]) - 0.05
        assert row["note"] == "the labels were made by a synthesiser"
    text, rule = (labelled.row("events", event="accent", predictor=name) for name in ("text", "content words"))
    assert float(text["accuracy"]) > 0.99 > float(rule["accuracy"])
    assert "boundary_tone from speech" in labelled.output
    labelled.prosyntax("verify")
    assert "labels.tsv" in labelled.prosyntax("explain", "events", "event=accent", "predictor=speech").stdout


def test_sentence_ends_are_no_part_of_the_boundary_scores(labelled):
    words = pd.read_parquet(labelled.results / "corpora" / "sung" / "words.parquet")
    counts = [int(labelled.row("events", event=event, predictor="speech")["n"]) for event in ("accent", "intonational")]
    assert counts == [len(words), len(words) - 360]


def test_only_the_features_that_were_asked_for_are_measured_and_exported(labelled):
    words = pd.read_parquet(labelled.results / "corpora" / "sung" / "words.parquet")
    assert {"pitch_mean", "pitch_reset", "accent_from_text", "boundary_tone_posterior.L-H%"} <= set(words)
    assert ((words["accent_posterior"] > 0.5) == (words["word"] == "cat")).mean() > 0.95
    assert "tilt_shape" not in words
    assert not list(labelled.results.rglob("fujisaki*"))


def test_pitch_tells_of_the_tags_and_the_report_draws_it(labelled):
    assert float(labelled.row("information", estimator="reverse", feature="pitch", given="length")["ci_low"]) > 0
    assert "<polyline" in (labelled.results / "report.html").read_text()


def test_an_edited_family_reruns_no_other_and_no_tracks(labelled, tmp_path):
    project = labelled.with_own_checkout(tmp_path)
    edit(project.checkout, "prosody/tilt.py", "    return ", "    return 2 * ")
    pending = project.pending()
    assert [file for file in pending if "/shards/" in file] == ["corpora/sung/shards/0/measures/tilt.parquet"]
    assert not any(file.startswith("training/") for file in pending)


def test_one_corpus_labels_another_in_textgrids_that_read_back(labelled, tmp_path):
    project = labelled.copy_to(tmp_path / "copy")
    other = write_tobi_corpus(tmp_path / "other", 2, 8, seed=1)
    truth = label_source(other.pop("labels"), None)
    project.configure(corpora=project.config["corpora"] | {"other": other}, run=["other"], events={"train_on": "sung"})
    project.run("results/corpora/other/textgrids")
    found = label_source(str(project.results / "corpora" / "other" / "textgrids"), None)
    pairs = [pair for n in range(16) for pair in zip(truth(f"s{n}"), found(f"s{n}"), strict=True)]
    grid = parselmouth.read(str(project.results / "corpora" / "other" / "textgrids" / "s0.TextGrid"))
    assert parselmouth.praat.call(grid, "Get number of points", 3) == len(truth("s0"))
    assert np.mean([events_of(true) == events_of(ours) for true, ours in pairs]) > 0.85


def test_a_words_posterior_never_rests_on_its_own_speakers_labels():
    generator = np.random.default_rng(0)
    kept = pa.table({"sentence_id": list("abcdef"), "speaker": list("ABCDEF"), "starts": [[0.0] * 100] * 6})
    kept = kept.append_column("words", pa.array([[name] * 100 for name in "abcdef"]))
    cues = pd.DataFrame({"pitch:x": generator.normal(size=600)})
    labels = pd.DataFrame({"accent": np.where(cues["pitch:x"] + generator.normal(size=600) > 0, "yes", "no")})
    changed = labels.copy()
    changed.loc[:99, "accent"] = "yes"
    before, after = (
        predict(words, words, ["accent"], "speech", Ensemble(), 3, 0)[0]["accent_posterior"].to_pylist()
        for words in (Words(kept, cues, labels), Words(kept, cues, changed))
    )
    assert before[0] == after[0]
    assert before != after


def test_fusion_joins_cues_and_correction_sees_across_them():
    generator = np.random.default_rng(0)
    cues = pd.DataFrame(generator.normal(size=(1500, 2)), columns=["pitch:x", "timing:y"])

    def accuracy(classes, **options):
        answers = classify(cues[:1000], 1 * classes[:1000], np.arange(1000) % 6, cues[1000:], Ensemble(**options))
        assert answers.sum(axis=1) == pytest.approx(1)
        return (answers.argmax(axis=1) == classes[1000:]).mean()

    x, y = cues.to_numpy().T
    assert accuracy(x + y > 0, fusion=True) > 0.9
    assert accuracy(x * y > 0, fusion=True) < 0.65 < 0.8 < accuracy(x * y > 0, fusion=True, correcting=True)


def test_the_cues_that_a_tree_gives():
    words = ["City", "hall", "doesn't,", "like", "city", "life."]
    tree = "(S (NP (NN City) (NN hall)) (VP (VBZ does) (RB n't) (VP (VB like) (NP (NN city) (NN life)))))"
    row = {
        "sentence_id": "s",
        "recording": "r",
        "first_word": 0,
        "words": words,
        "starts": [0] * 6,
        "syllables": [1] * 6,
    }
    found = text_words(from_rows([row | linearise(tree, words)._asdict()], Joined), [])
    cues = found.cues.rename(columns=lambda name: name.removeprefix("text:"))
    assert cues["joined_by"].tolist()[:5] == ["NP", "S", "VP", "VP", "NP"]
    assert (cues["ends_size"][1], cues["begins_size"][2], cues["last_tag"][2]) == (2, 4, "RB")
    np.testing.assert_array_equal(cues["nouns_after"], [1, 0, np.nan, np.nan, 1, 0])
    np.testing.assert_array_equal(cues["since_given"], [np.nan] * 4 + [4, np.nan])
    assert found.rules["intonational", "punctuation"].tolist() == [False, False, True, False, False, True]
