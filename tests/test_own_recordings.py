"""Folders of recordings, as researchers keep them."""

import os
import shutil
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from projects import utterances_of

from prosyntax.dataset.folds import Folds
from prosyntax.dataset.gather import Gathered, account_of
from prosyntax.errors import InputError
from prosyntax.language.tokens import parser_tokens


def corpus_of(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
        (folder / name).with_suffix(".txt").write_text(text)
    return {"format": "audio", "path": str(folder)}


@pytest.mark.parametrize(
    "text",
    [
        "[00:00:01] We left (0.5) at 3:15.\n[0:04 - 0:07] Yes.",
        "00:00:01.500\nAnn: We left (.) at 3:15.\nANN: Yes.",
        "Ann  0:01\nWe left at 3:15. <00:00:04> Yes.",
    ],
)
def test_times_pauses_and_the_speakers_own_name_are_no_words(tmp_path, text):
    (row,) = utterances_of(**corpus_of(tmp_path, {"ann/1.wav": text}), speaker="ann")
    assert [word.split()[0] for word in row["words"]] == ["We", "left", "at", "3:15.", "Yes."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Interviewer: Why?\nAnn: So.", "Interviewer"),
        ("Speaker 1  0:03\nWhy?", "Speaker 1"),
        ("We [door slams] left.", "[door slams]"),
        ("We ((nods)) left.", "((nods))"),
        ("We (2.5) left.", "(2.5)"),
    ],
)
def test_text_that_may_not_have_been_said_never_reaches_the_aligner(tmp_path, text, cause):
    plain = "He said: we (all of us) [inaudible] left."
    good, bad = utterances_of(**corpus_of(tmp_path, {"ann/1.wav": plain, "bob/2.wav": text}))
    assert (len(good["words"]), bad["reason"].rpartition(": ")[2]) == (8, cause)


def test_every_recording_and_transcript_is_accounted_for(tmp_path):
    corpus = corpus_of(tmp_path, dict.fromkeys(["ann/1.wav", "ann/1.m4a", "ann/2.m4a", "ann/3.txt"], "Yes."))
    for other in ("README.txt", "ann/1.original.txt"):
        (tmp_path / other).write_text("Yes.")
    assert {row["id"]: row.get("reason", "")[:23] for row in utterances_of(**corpus, speaker="ann")} == {
        "1": "",
        "2": "this kind of audio must",
        "ann/3.txt": "no recording beside the",
    }


@pytest.mark.parametrize(
    ("names", "settings", "speakers"),
    [
        (["a", "ann/b", "bob/c"], {}, [None, "ann", "bob"]),
        (["s1_a", "s2_a"], {"speaker": "ann"}, ["ann", "ann"]),
        (["s1_a", "s2_a"], {"speaker_pattern": "^[^_]+"}, ["s1", "s2"]),
        (["all/day1/ann/a", "all/day2/ann/b"], {}, ["day1", "day2"]),
        (["day1/ann/a", "day2/ann/b"], {"speaker_pattern": "/(.+)/"}, ["ann", "ann"]),
    ],
)
def test_speakers_come_from_the_paths(tmp_path, names, settings, speakers):
    corpus = corpus_of(tmp_path, {f"{name}.wav": "Yes." for name in names})
    rows = sorted(utterances_of(**corpus, **settings), key=lambda row: row["id"])
    assert [row.get("speaker") or None for row in rows] == speakers
    assert ["reason" in row for row in rows] == [speaker is None for speaker in speakers]


@pytest.mark.parametrize("names", [["s1_a", "s2_a"], ["wavs/s1_a", "wavs/s2_a"], ["s1_a", "old/s2_a"]])
@pytest.mark.parametrize("suffix", [".wav", ".TextGrid"])
def test_folders_that_do_not_tell_speakers_apart_are_never_one_voice(tmp_path, names, suffix):
    corpus = corpus_of(tmp_path, {name + suffix: "Yes." for name in names})
    if suffix == ".TextGrid":
        corpus |= {"format": "textgrid", "transcripts": tmp_path}
    with pytest.raises(InputError, match=r"set `speaker` .* set `speaker_pattern`"):
        utterances_of(**corpus)
    assert sorted(row["speaker"] for row in utterances_of(**corpus, speaker_pattern="([^/_]+)_")) == ["s1", "s2"]


@pytest.mark.parametrize("kind", ["burnc", "timit"])
def test_a_published_corpus_without_its_speakers_codes_is_refused(tmp_path, kind):
    corpus = corpus_of(tmp_path, {"wavs/sa1.wav": "Yes.", "wavs/sa1.phn": "Yes."})
    with pytest.raises(InputError, match="name no speaker"):
        utterances_of(**corpus | {"format": kind})


@pytest.mark.parametrize(("pattern", "message"), [("(", "not a regular expression"), ("^s\\d", "no speaker in 'x_a'")])
def test_a_wrong_pattern_names_the_cause(tmp_path, pattern, message):
    with pytest.raises(InputError, match=message):
        utterances_of(**corpus_of(tmp_path, {"s1_a.wav": "Yes.", "x_a.wav": "No."}), speaker_pattern=pattern)


def test_a_trial_sample_has_its_own_share_of_the_faults(tmp_path):
    corpus = corpus_of(tmp_path, {f"ann/{n}.wav": "Yes." if n % 20 else "" for n in range(1000)})
    stages = Counter(row.get("stage") for row in utterances_of(**corpus, speaker="ann", max_sentences=100))
    assert (stages[None], stages["read"] <= 11, stages.total()) == (100, True, 1000)


def test_doctor_says_what_was_found(project):
    texts = {"ann/1.wav": "Yes.", "ann/2.wav": "", "bob/3.wav": "No."}
    project.configure(corpora={"mine": corpus_of(project.folder / "speech", texts)})
    project.environment["PATH"] = os.path.dirname(shutil.which("bash"))
    said = project.prosyntax("doctor", fails=True).stdout
    assert "2 utterances by 2 speakers (ann, bob). 1 more cannot be used, such as this: the transcript has no" in said


@pytest.mark.parametrize(("word", "is_bare"), [("SO", True), ("So.", False)])
def test_the_account_tells_of_missing_punctuation(word, is_bare):
    kept = pa.table({"speaker": ["a"], "words": [[word]], "syllable_source": [["cmudict"]], "symbols": [["RB"]]})
    found = account_of(Gathered(kept, []), "block", Folds(np.zeros(1), np.zeros(1)), is_parsed=True)
    assert (found["too_few"], found["parsed_without_punctuation"]) == (True, is_bare)


def test_a_lone_folder_is_one_speakers(tmp_path):
    assert utterances_of(**corpus_of(tmp_path, {"ann/1.wav": "Yes."}))[0]["speaker"] == "ann"


def test_capitals_reach_the_parser_in_ordinary_case():
    assert " ".join(parser_tokens(["IT'S", "WHAT", "I'M", "INTO."])) == "It 's what I 'm into ."
    assert parser_tokens(["NASA", "won."]) == ["NASA", "won", "."]
