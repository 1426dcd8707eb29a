"""Corpora whose speakers all read the same sentences. The data are synthetic."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from projects import SMALL_MODEL, synthetic_words, write_word_table

from prosyntax.corpora.synthetic import Synthetic
from prosyntax.dataset.folds import deal
from prosyntax.dataset.script import script_texts
from prosyntax.errors import InputError
from prosyntax.estimators.problem import split_fold
from prosyntax.prosody.events.prediction import predict
from prosyntax.prosody.events.settings import Ensemble
from prosyntax.prosody.events.words import Words


def read_aloud(texts, speakers):
    return [text | {"id": f"{text['id']}-{n}", "speaker": f"reader{n}"} for n in range(speakers) for text in texts]


def distinct(count):
    return list({" ".join(s["words"]): s for s in synthetic_words(3 * count) if len(s["words"]) > 3}.values())[:count]


def kept_of(sentences):
    columns = {"sentence_id": "id", "recording": "id", "speaker": "speaker", "words": "words", "starts": "starts"}
    return pa.table({name: [s[key] for s in sentences] for name, key in columns.items()})


def texts_of(sentences):
    kept = kept_of(sentences)
    return script_texts(kept["words"], kept["speaker"])


@pytest.mark.parametrize("grammar", ["attachment", "coordination", "embedding"])
@pytest.mark.parametrize("size", [100, 2400, 30_000])
def test_a_grammars_chance_repeats_are_no_script(grammar, size):
    assert texts_of(list(Synthetic(grammar=grammar, sentences=size).read())) is None


def test_a_conversations_stock_phrases_are_no_script():
    talk = synthetic_words(3000)
    for at, sentence in enumerate(talk[:1200]):
        sentence["words"] = [["Yeah."], ["I", "know."], ["Oh", "yeah!"], ["I", "don't", "know."]][at % 7 % 4]
    assert texts_of(talk) is None


@pytest.mark.parametrize(("speakers", "takes", "free"), [(15, 1, 0), (2, 1, 0), (1, 3, 0), (12, 1, 3000)])
def test_a_script_is_found_among_free_speech_and_with_few_readers(speakers, takes, free):
    texts = texts_of(read_aloud(distinct(200), speakers) * takes + synthetic_words(free + 1, seed=1))
    assert (texts[: 200 * speakers * takes].reshape(-1, 200) == texts[:200]).all()


def test_a_carrier_phrase_with_every_filling_is_a_script():
    texts = [{"id": a + b, "words": ["Say", a, b, "again."], "starts": [0] * 4} for a in "abcdefgh" for b in "stuvwxyz"]
    assert len(set(texts_of(read_aloud(texts, 15)))) == 64


def test_case_punctuation_and_a_slip_leave_the_text_the_same():
    sentences = read_aloud(distinct(100), 10)
    at = max(range(100), key=lambda at: len(sentences[at]["words"]))
    sentences[at] = sentences[at] | {"words": ["uh,", *map(str.upper, sentences[at]["words"])]}
    texts = texts_of(sentences)
    assert (texts[at], len(set(texts))) == (texts[at + 100], 100)


@settings(max_examples=15)
@given(st.integers(3, 16), st.integers(2, 5), st.integers(0, 9))
def test_no_model_meets_the_text_or_the_speaker_that_it_scores(speakers, n_folds, seed):
    grouping, folds = deal(kept := kept_of(read_aloud(distinct(40), speakers)), n_folds, seed)
    splits = [split for fold in range(n_folds) for split in split_fold(folds, fold, seed)]
    text = np.arange(len(kept)) % 40
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(len(kept)))
    assert grouping == ("speaker and text" if speakers >= 12 else "text")
    for split in splits:
        assert sum(len(set(text[part])) for part in (split.training, split.validation, split.test)) == 40
        assert speakers < 12 or not set(split.test // 40) & {*split.training // 40, *split.validation // 40}


def test_too_few_texts_are_refused_however_often_they_are_read():
    with pytest.raises(InputError, match="only 6 distinct texts"):
        deal(kept_of(read_aloud(distinct(6), 60)), 3, 0)


def test_a_number_for_each_word_of_the_script_earns_nothing(project):
    texts = distinct(120)
    corpus = write_word_table(project.folder, read_aloud(texts, 12))
    table = pd.read_csv(project.folder / "words.tsv", sep="\t")
    table["noise"] = np.tile(np.random.default_rng(0).normal(size=len(table) // 12), 12)
    table.to_csv(project.folder / "words.tsv", sep="\t", index=False)
    project.configure(corpora={"lab": corpus}, conditions=["noise"], structures=["full"], folds=2, compact=SMALL_MODEL)
    summary = project.run("results/summary.txt").stdout
    row = project.row("information", estimator="compact", feature="noise", given="length")
    assert float(row["ci_low"]) < 0 < float(row["ci_high"]) < 1
    assert ("read a script" in summary, row["converged"]) == (True, "False")
    project.prosyntax("verify")


def test_an_event_is_never_predicted_from_other_readings_of_its_text():
    """Each word of the script has its own cue and a random label, which only memory could predict."""
    kept, generator = kept_of(read_aloud(distinct(12), 60)), np.random.default_rng(0)
    size = sum(len(text["words"]) for text in distinct(12))
    cues = pd.DataFrame({"text:x": np.tile(generator.normal(size=size), 60)})
    words = Words(kept, cues, pd.DataFrame({"accent": np.tile(generator.choice(["yes", "no"], size), 60)}))
    outcomes = predict(words, words, ["accent"], "text", Ensemble(), 2, 0)[1].to_pandas().query("predictor == 'text'")
    assert (outcomes.truth == outcomes.predicted).mean() < 0.7
    assert outcomes.text.nunique() == 12
