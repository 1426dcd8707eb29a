"""Placing untimed text and checking alignments, on made-up sounds and with a stand-in for the recogniser."""

import math

import numpy as np
import pyarrow as pa
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st
from projects import corpus_for

from prosyntax.align.anchors import cut, find_sentences
from prosyntax.align.check import OVERLAP, check
from prosyntax.align.clips import write_clips
from prosyntax.align.fit import PhoneModel
from prosyntax.align.passages import in_pieces, joined, long_recordings, placed
from prosyntax.align.review import review
from prosyntax.align.settings import default_recogniser
from prosyntax.corpora.utterances import has_long_recordings
from prosyntax.dataset.join import join
from prosyntax.errors import InputError, reason_kind
from prosyntax.files.recordings import RATE
from prosyntax.files.schemas import Heard, Joined, Passage, Sentence, Timing, Utterance, Verdict
from prosyntax.files.tables import from_rows
from prosyntax.files.textgrids import Interval, read_textgrid
from prosyntax.language.sentences import Filters, split_utterances
from prosyntax.language.syllables import SyllableCounter

TEXT = "The river rose again during the night. Nobody left."


def stored(kind, *rows):
    return from_rows(rows, kind).to_pylist()


def heard_as(text, start=1.0):
    """Words of 0.3 s, every 0.4 s. A _ is silence."""
    return [Interval(start + 0.4 * n, start + 0.4 * n + 0.3, w) for n, w in enumerate(text.split()) if w != "_"]


def heard_row(words, *utterances):
    starts, ends, labels = map(list, zip(*words, strict=True))
    return stored(Heard, {"utterances": list(utterances), "words": labels, "starts": starts, "ends": ends})


def sentences_of(utterances):
    filters = Filters(min_words=1, max_words=None, drop_fragments=False)
    return stored(Sentence, *split_utterances(utterances, True, filters))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["both", "untranscribed", "unspoken"]), st.integers(2, 9)), max_size=20))
def test_missing_speech_and_unspoken_text_spoil_no_other_sentence(parts):
    sentences, speech, expected = [], [], []
    for number, (kind, length) in enumerate(parts):
        words = [chr(0x4E00 + 10 * number + at) * 3 for at in range(length)]
        if kind != "untranscribed":
            sentences.append(words)
            expected.append((len(speech), len(speech) + length) if kind == "both" else None)
        speech += [] if kind == "unspoken" else words
    assert find_sentences(sentences, heard_as(" ".join(speech))) == expected


def test_misheard_edges_and_short_sentences_are_found_too():
    heard = heard_as("and then mister smyth came home to day _ what did he say _ yes _ i see")
    assert find_sentences([["Mr.", "Smith", "came", "home", "today."], ["Yes."]], heard) == [(2, 8), (12, 13)]


def test_passages_lead_back_to_one_row_of_times():
    utterances = stored(Utterance, {"id": "a", "words": f"Never said at all. {TEXT}".split(), "is_turn": True})
    heard = heard_row(heard_as("so the river rose again during the night _ _ _ nobody left"), "a")
    pieces = in_pieces(utterances, stored(Passage, *cut(sentences_of(utterances), heard)))
    lost, first, second = pieces["a"]
    assert (first["words_before"], first["words_after"], first["end"] < second["start"]) == (["so"], [], True)
    assert [(row["id"], row["start"], row["end"]) for row in placed(pieces)] == [("a", first["start"], second["end"])]
    timings = {lost["id"]: {"reason": "lost"}, first["id"]: {"starts": [1] * 7}, second["id"]: {"starts": [5, 6]}}
    timing = joined("a", pieces["a"], timings)
    np.testing.assert_equal(timing["starts"], [math.nan] * 4 + [1] * 7 + [5, 6])
    assert timing["faults"] == ["lost"] * 4 + [""] * 9


@pytest.mark.parametrize(
    ("row", "is_long"),
    [
        ({}, False),
        ({"words": ["a"] * 101}, True),
        ({"words": ["a"] * 101, "start": 0}, False),
        ({"is_turn": True}, True),
    ],
)
def test_the_planner_and_the_job_agree_on_what_is_long(row, is_long):
    table = from_rows([{"id": "a", "words": ["a"], "audio": "a.wav"} | row], Utterance)
    assert has_long_recordings(table) == bool(long_recordings(table.to_pylist())) == is_long


def test_without_a_recogniser_a_long_recording_asks_for_timed_turns(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.ones(121 * 8000) / 2, 8000)
    row = {"id": "a", "speaker": "ann", "words": ["So."], "audio": str(tmp_path / "a.wav")}
    (failure,) = write_clips(stored(Utterance, row), tmp_path / "clips")[1]
    (turn,) = in_pieces(stored(Utterance, row | {"is_turn": True}), [])["a"]
    assert "give timed turns" in failure["reason"] and "give timed turns" in turn["reason"]


def test_the_recogniser_is_a_setting_whose_default_is_for_english():
    corpus = {"format": "audio", "path": "."}
    assert default_recogniser("fr") is None
    assert corpus_for(**corpus).files["recogniser"].endswith("speech_models/facebook/wav2vec2-base-960h")
    assert "recogniser" not in corpus_for(**corpus, align={"recogniser": None}).files
    with pytest.raises(InputError, match="must be wider"):
        corpus_for(**corpus, align={"beam": 500})


def test_a_clips_silent_start_is_cut_and_its_times_still_hold(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.r_[np.zeros(2 * RATE), np.full(RATE, 0.01), np.zeros(RATE)], RATE)
    row = {"id": "a", "speaker": "ann", "words": ["So."], "audio": str(tmp_path / "a.wav")}
    (clip,), _ = write_clips(stored(Utterance, row), tmp_path)
    onset = np.flatnonzero(soundfile.read(tmp_path / f"{clip.name}.wav")[0])[0] / RATE
    assert (clip.offset + onset, onset, clip.end) == pytest.approx((2, 0.3, 4))


def test_a_word_fits_only_the_phones_that_it_sounds_like():
    """Each phone is a tone of 0.2 s in noise."""
    chance, model, hertz = np.random.default_rng(0), PhoneModel(), {"A": 300, "B": 900, "C": 2500}

    def learn(sounds, labels):
        tones = [np.sin(2 * np.pi * hertz[sound] * np.arange(RATE // 5) / RATE) for sound in sounds]
        samples = (np.concatenate(tones) + chance.normal(0, 0.1, len(sounds) * RATE // 5)).astype(np.float32)
        return model.learn(samples, [Interval(n / 5, (n + 1) / 5, p) for n, p in enumerate(labels) if p != "_"])

    for _ in range(20):
        learn(sounds := chance.permutation(list("ABC") * 4), sounds)
    frames = learn("ABCABCABC", ["A", "B", "C", "B", "C", "_", "A", "B", "spn"])
    found = model.score(frames, np.array([[0, 0.6], [0.6, 1], [1.2, 1.6], [1.6, 1.8]]))
    right, wrong, after_pause, unknown = found["fits"]
    assert (min(right, after_pause) > -1, wrong < -10, math.isnan(unknown)) == (True, True, True)
    assert found["loud_pauses"] == pytest.approx([0, 0, 0.2, 0])


@pytest.fixture
def shard(tmp_path):
    """One utterance of two sentences, aligned as `heard_as` times it, with a pause before "during"."""
    soundfile.write(tmp_path / "a.wav", np.zeros(8 * RATE), RATE)
    times = heard_as(TEXT.replace("during", "_ during"))
    utterance = {"id": "a", "speaker": "ann", "recording": "a", "words": TEXT.split(), "audio": str(tmp_path / "a.wav")}
    timing = {"utterance": "a", "starts": [w.start for w in times], "ends": [w.end for w in times], "end": 8}
    return utterance, timing | {"fits": [-1] * 9, "loud_pauses": [0] * 9, "vowels": [1] * 9}


def verdicts(utterance, timing, **options):
    utterances = stored(Utterance, utterance)
    return stored(Verdict, *check(utterances, sentences_of(utterances), stored(Timing, timing), **options))


@pytest.mark.parametrize(
    ("speech", "cause"),
    [
        ("the river rose again _ during the night nobody left", None),
        ("the rivers rows again _ doing the knight nobody left", None),
        ("the river rose again um during the night nobody left", "speech is missing from its transcript"),
        (
            "my uncle kept sixty _ pigs and ducks nobody left",
            "the recogniser hears other words than its transcript has",
        ),
        (
            "the river rose _ again during the night nobody left",
            "the aligner and the recogniser put a word at different times",
        ),
    ],
)
def test_the_recogniser_judges_each_sentence_on_its_own(shard, speech, cause):
    first, second = verdicts(*shard, heard=heard_row(heard_as(speech), "a"))
    assert (first["reason"] and reason_kind(first["reason"]), second["reason"], first["fit"]) == (cause, None, -1)


@pytest.mark.parametrize(("fit", "is_kept"), [(-1, True), (-5, False)])
def test_a_word_that_was_not_heard_is_unspoken_only_if_it_fits_badly(shard, fit, is_kept):
    shard[1]["fits"][1] = fit
    heard = heard_row(heard_as("the _ rose again _ during the night nobody left"), "a")
    assert (verdicts(*shard, heard=heard)[0]["reason"] is None) == is_kept


@pytest.mark.parametrize(
    ("change", "listen_to", "asked"),
    [
        ({}, "suspects", [False, False]),
        ({}, "all", [True, True]),
        ({"fits": [-1] * 7 + [-4, -4]}, "suspects", [False, True]),
        ({"loud_pauses": [0] * 4 + [0.4] + [0] * 4}, "suspects", [True, False]),
    ],
)
def test_only_suspects_are_heard_and_the_recogniser_can_clear_them(shard, change, listen_to, asked):
    truth = heard_as("the river rose again _ during the night nobody left")
    rows = verdicts(shard[0], shard[1] | change, listen=lambda stretch: truth, listen_to=listen_to)
    assert [(row["was_heard"], row["reason"]) for row in rows] == [(flag, None) for flag in asked]


def test_without_a_recogniser_a_loud_pause_is_missing_speech(shard):
    rows = verdicts(shard[0], shard[1] | {"loud_pauses": [0] * 4 + [0.4] + [0] * 4})
    assert [row["stage"] for row in rows] == ["align", None]


@pytest.mark.parametrize(
    ("other", "reasons"), [((2.6, 2.9), [OVERLAP, None]), ((0, 1.2), [None, None]), ((3, 9), [OVERLAP, OVERLAP])]
)
def test_a_sentence_that_another_voice_covers_is_left_out(shard, other, reasons):
    rows = verdicts(shard[0] | {"overlap_starts": [other[0]], "overlap_ends": [other[1]]}, shard[1])
    assert [row["reason"] for row in rows] == reasons


def test_verdicts_reach_the_sentences_and_their_textgrid(shard, tmp_path):
    utterance, timing = shard[0] | {"overlap_starts": [4.1], "overlap_ends": [9]}, stored(Timing, shard[1])
    utterances, judged = stored(Utterance, utterance), verdicts(utterance, shard[1])
    sentences = sentences_of(utterances)
    trees = [
        {"sentence_id": s["sentence_id"], "tree": f"(S {' '.join(f'(NN {w})' for w in s['words'])})"} for s in sentences
    ]
    rows = stored(Joined, *join(sentences, timing, trees, SyllableCounter(None), judged))
    assert ([row["reason"] for row in rows], math.isnan(rows[0]["next_start"])) == ([None, OVERLAP], True)
    table = pa.Table.from_pylist(list(review(utterances, rows, {"a": timing[0]}, {"a#1": judged[0]}, tmp_path)))
    assert table.select(["start", "fit"]).to_pydict() == {"start": [1, 4.2], "fit": [-1, None]}
    tiers = {t.name: [i for i in t.intervals() if i.label] for t in read_textgrid(tmp_path / "a.TextGrid").tiers}
    assert tiers["ann - left out"] == [(4.2, 4.9, OVERLAP)]
    assert [word.label for word in tiers["ann - words"]] == TEXT.split()
