"""The report's examples: how they are chosen, drawn and heard. The data are synthetic."""

import base64
import io
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from projects import Project
from strategies import trees_over
from voices import RATE, sung, write_tobi_corpus

from prosyntax.files.schemas import Utterance
from prosyntax.files.tables import write_rows
from prosyntax.provenance.results import Results
from prosyntax.report.examples.choice import choose
from prosyntax.report.examples.gathering import Sources
from prosyntax.report.examples.section import examples_section
from prosyntax.report.examples.sound import add_clips
from prosyntax.report.examples.stored import CorpusExamples, Sentence
from prosyntax.report.examples.tiers import direction, terminals_by_word
from prosyntax.syntax.trees import linearise


def chosen(nats, words=None):
    """From each sentence's nats by word. Without `words`, all words differ."""
    words = words or [[f"w{n}x{at}" for at in range(len(own))] for n, own in enumerate(nats)]
    lengths = np.array([len(own) for own in nats])
    return choose(np.concatenate(nats), lengths, lambda numbers: [words[number] for number in numbers])


def test_neither_the_longest_nor_the_shortest_sentences_win_by_their_length():
    nats = [[0.3] * 25, [0.4] * 13, [0.5] * 7, [0.45] * 12, [2.0] * 3, [9.0], [1.0] * 60, [-0.2] * 20, [-0.1] * 25]
    sentences = [(choice.verdict, choice.sentence) for choice in chosen(nats) if choice.word is None]
    assert sentences == [("told", 4), ("told", 2), ("told", 1), ("misled", 7)]


def test_the_words_differ_and_stand_in_other_sentences():
    nats = [[9, 9, 9], [0, 5, -1], [0, 4, 0], [3, 0, 0], [0, 0, 2], [1, 0, 0]]
    words = [text.split() for text in ("a b c", "d uh e", "f Uh, g", "h i j", "k l m", "n o p")]
    assert chosen(nats, words) == [("told", 0, None), ("told", 1, 1), ("told", 3, 0), ("told", 4, 2)]


@given(st.integers(1, 8).flatmap(lambda n: trees_over(["w"] * n)))
def test_the_tiers_hold_the_whole_tree(tree):
    symbols, advance = linearise(tree, ["w"] * tree.count(" w)"))
    read = []
    for (terminal,) in terminals_by_word(symbols, advance):
        read += [f"({bracket.label}" for bracket in terminal.brackets if bracket.number == 1]
        read += [terminal.tag, *(")" for bracket in terminal.brackets if bracket.closes)]
    assert read == symbols[1:-1]


def test_a_sentence_runs_as_most_of_its_letters_do():
    assert [direction(text.split()) for text in ("BBC قالت اليوم", "שלום means peace", "今天 下雨")] == [
        "rtl",
        "ltr",
        "ltr",
    ]


@pytest.fixture
def sources(finished, monkeypatch):
    monkeypatch.chdir(finished.folder)
    return Sources(Results(finished.results).design, "en", finished.results / "corpora" / "talk" / "kept.parquet")


def by_sentence(finished, file):
    return pd.read_parquet(finished.results / file).set_index("sentence_id")


def test_an_example_shows_its_own_sentences_numbers(finished, sources):
    (feature,) = sources.examples().features
    stored = by_sentence(finished, "pointwise/talk/reverse/full/duration.parquet").query("given == 'length'")
    sentences = by_sentence(finished, "corpora/talk/sentences.parquet")
    assert {(own.unit, own.verdict) for own in feature.examples} == {
        (unit, verdict) for unit in ("sentence", "word") for verdict in ("told", "misled")
    }
    for example in feature.examples:
        row = sentences.loc[name := example.sentence.sentence_id]
        assert example.nats == pytest.approx(stored.word_nats[name])
        assert (" ".join(example.sentence.words), example.values["duration"]) == (row.text, list(row.duration))
    lengths = sentences.words.map(len)
    assert feature.examples[0].sentence.sentence_id == (stored.nats / lengths)[lengths.between(3, 6)].idxmax()
    whole = finished.row("information", estimator="reverse", given="length")
    assert feature.nats_per_word == pytest.approx(float(whole["nats_per_word"]))


def test_a_decoder_alone_gives_examples_whose_words_add_up(finished, sources):
    corpus = sources.design.corpora["talk"].model_copy(update={"measurements": []})
    design = sources.design.model_copy(update={"corpora": {"talk": corpus}})
    (feature,) = replace(sources, design=design).examples().features
    without, given = (by_sentence(finished, f"surprisal/talk/compact/full/{c}.parquet") for c in ("length", "duration"))
    recovered = (without.nats - given.nats)[[own.sentence.sentence_id for own in feature.examples]]
    assert feature.recovered
    assert len(recovered) > 6
    assert [sum(own.nats) for own in feature.examples] == pytest.approx(list(recovered), abs=1e-3)


def test_the_corpus_stays_text_and_out_of_the_supplement(finished, sources, tmp_path):
    (tmp_path / "talk.json").write_text(sources.examples().model_dump_json())
    section = examples_section(tmp_path / "talk.json")
    assert ("&lt;&gt;" in section, "<>" in section) == (True, False)
    with zipfile.ZipFile(finished.results / "supplement.crate.zip") as crate:
        assert not [name for name in crate.namelist() if "/examples/" in name]


def decoded(clip):
    return soundfile.read(io.BytesIO(base64.b64decode(clip)))[0]


def test_a_clip_is_its_speakers_channel_at_its_sentences_time(tmp_path):
    near, far = (sung(np.repeat(hertz, 100)) for hertz in ([110.0, 220, 330], [170.0, 170, 170]))
    soundfile.write(tmp_path / "two.wav", np.column_stack([far, near]), RATE)
    rows = [{"id": "u", "audio": str(tmp_path / "two.wav"), "channel": 1}, {"id": "v", "audio": str(tmp_path / "gone")}]
    write_rows(rows, Utterance, tmp_path / "manifest.parquet")
    heard, lost = (
        Sentence(sentence_id=name, words=["a"], symbols=[], advance=[], starts=[1.2], ends=[1.8]) for name in "uv"
    )
    add_clips({"u": [heard], "v": [lost]}, [tmp_path / "manifest.parquet"])
    samples = decoded(heard.audio)
    assert np.abs(np.fft.rfft(samples, RATE)).argmax() == pytest.approx(220, abs=3)
    assert lost.audio is None


def test_speech_is_in_the_examples_only_while_it_is_asked_for(tmp_path):
    project, file = Project(tmp_path), "results/examples/sung.json"
    corpus = write_tobi_corpus(tmp_path / "sung", speakers=4, each=15) | {"labels": None}
    settings = {"estimators": ["reverse"], "structures": ["full"], "conditions": ["pitch_mean"], "controls": []}
    project.configure(corpora={"sung": corpus}, report={"audio": True}, **settings)
    project.run(file)
    (feature,) = CorpusExamples.model_validate_json((tmp_path / file).read_text()).features
    for sentence in (example.sentence for example in feature.examples):
        assert len(decoded(sentence.audio)) / RATE == pytest.approx(
            sentence.ends[-1] - sentence.starts[0] + 0.3, abs=0.1
        )
    assert examples_section(tmp_path / file).count("<audio") == len(feature.examples) > 0

    project.configure(report={"audio": False})
    project.run(file)
    section = examples_section(tmp_path / file)
    assert "<polyline" in section
    for text in (section, (tmp_path / file).read_text()):
        assert not [mark for mark in ("<audio", "base64", '"audio":"', ".wav", str(tmp_path)) if mark in text]
