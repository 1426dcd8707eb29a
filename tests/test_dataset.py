import math
from dataclasses import astuple

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prosyntax.dataset.covariates import is_disfluent
from prosyntax.dataset.exports import word_table
from prosyntax.dataset.folds import Folds, assign_folds, choose_groups
from prosyntax.dataset.join import join
from prosyntax.errors import InputError
from prosyntax.estimators.problem import split_fold
from prosyntax.files.schemas import Joined
from prosyntax.files.tables import from_rows
from prosyntax.language.celex import read_celex
from prosyntax.language.syllables import SyllableCounter
from prosyntax.prosody.feature import Feature, feature_table
from prosyntax.prosody.registry import find_feature
from prosyntax.prosody.timing import duration, duration_ms, pause, pause_ms

CELEX_FORMS = {
    "epw.cd": "1\\fire\\9\\7\\2\\P\\'f2-@R\\[CVV][V]\\[faI][@r*]\\S\\'f2R\\[CVV]\\[faIr*]\n"
    "2\\us\\9\\8\\1\\P\\'Vs\\[VC]\\[Vs]\n",
    "epl.cd": "1\\fire\\9\\1\\P\\'f2-@R\\[CVV][V]\\[faI][@r*]\r\n2\\us\\9\\1\\P\\'Vs\\[VC]\\[Vs]\r\n",
    "export.txt": "Head\\Class\\StrsPat\nfire\\N\\10\nus\\PRON\\1\n",
}


@pytest.mark.parametrize("name", CELEX_FORMS)
def test_celex_in_each_form(tmp_path, name):
    (tmp_path / name).write_bytes(CELEX_FORMS[name].encode())
    assert read_celex(tmp_path / name) == {"fire": 2, "us": 1}


def test_another_file_is_not_taken_for_celex(tmp_path):
    (tmp_path / "efw.cd").write_text("1\\a\\413887\\1\\413887\\0\\23112\n")
    with pytest.raises(InputError, match="not CELEX"):
        read_celex(tmp_path / "efw.cd")


def test_syllables_come_from_the_best_source_at_hand(tmp_path):
    (tmp_path / "celex").write_text("Word\\SylCnt\nevery\\2\n")
    count = SyllableCounter(tmp_path / "celex")
    found = [
        count("Every,", 3),
        count("banana", 1),
        count("zorblaxe", 3),
        count("zorblaxe", 0),
        count("hmm", 0),
        count("21", 0),
    ]
    assert found == [(2, "celex"), (3, "cmudict"), (3, "phones"), (2, "spelling"), (1, "cmudict"), (3, "cmudict")]


@given(st.integers(0, 360_000), st.integers(1, 300), st.integers(1, 5), st.sampled_from([np.float32, np.float64]))
def test_float_rounding_never_moves_a_bin(start, length, syllables, precision):
    starts, ends = (np.array([frames / 100], precision).astype(float) for frames in (start, start + length))
    assert duration_ms(starts, ends, np.array([syllables])) == length // syllables * 10
    assert pause_ms(starts, ends) == length * 10


def joined(starts, ends):
    sentence = {"sentence_id": "s", "utterance": "u", "first_word": 1, "words": ["Go", "away."], "reason": None}
    timing = {"utterance": "u", "starts": [0, *starts, 2], "ends": [0.1, *ends, 3], "vowels": [0] * 4, "end": 4}
    tree = {"sentence_id": "s", "tree": "(S (VB Go) (RB away) (. .))", "reason": None}
    (row,) = join([sentence], [timing | {"reason": None, "own_features": None}], [tree], SyllableCounter(None))
    return row


def test_features_of_a_sentence_inside_an_utterance():
    kept = from_rows([joined([0.26, 0.5], [0.29, 0.938])], Joined)
    assert duration(kept).tolist() == [30, 210]
    assert pause(kept, final_pause=True).tolist() == [210, 1060]
    assert math.isnan(pause(kept)[1])
    shuffled = feature_table("shuffled_duration", find_feature("shuffled_duration"), kept)["ms:shuffled_duration"]
    assert sorted(shuffled[0].as_py()) == [30, 210]


@pytest.mark.parametrize(
    ("starts", "ends", "reason"),
    [
        ([0.2, 0.3], [0.4, 0.9], "overlaps"),
        ([0.2, 0.5], [0.2, 0.9], "does not end after"),
        ([0.2, math.nan], [0.4, 1], "no time"),
    ],
)
def test_impossible_times_leave_a_sentence_out(starts, ends, reason):
    assert reason in joined(starts, ends)["reason"]


def test_a_feature_that_reads_the_tree_is_known_as_such():
    assert Feature(len, ("symbols",), "z").from_tree
    assert not find_feature("shuffled_pause").from_tree


def test_each_word_is_exported_with_its_own_sentence_across_batches():
    lengths = np.arange(45_000) % 3 + 1
    ids, lists = [str(n) for n in range(len(lengths))], [[str(n)] * length for n, length in enumerate(lengths)]
    names = dict.fromkeys(("sentence_id", "speaker", "recording"), ids)
    words = word_table(pa.table(names | dict.fromkeys(("words", "starts", "ends", "syllables"), lists)), [])
    assert words["sentence_id"].to_pylist() == words["word"].to_pylist() == np.repeat(ids, lengths).tolist()


def test_disfluency_is_a_repetition_or_a_filled_pause():
    verdicts = [is_disfluent(text.split(), {"um"}) for text in ("I, I know", "Um, yes", "that umbrella is that")]
    assert verdicts == [True, True, False]


@pytest.mark.parametrize(
    ("speakers", "recordings", "unit"), [(30, 60, "speaker"), (3, 60, "recording"), (1, 600, "block")]
)
def test_the_widest_unit_that_gives_enough_groups_is_used(speakers, recordings, unit):
    ids = [f"s{i}" for i in range(600)]
    labels = [[f"x{i * n // 600}" for i in range(600)] for n in (speakers, recordings)]
    chosen, groups = choose_groups(ids, *labels, folds=5)
    assert chosen == unit
    assert np.count_nonzero(np.diff(groups)) + 1 == len(set(groups))


@given(st.lists(st.integers(1, 30), min_size=15, max_size=60), st.integers(2, 5), st.integers(0, 9))
def test_no_group_is_in_two_parts_of_any_split(sizes, n_folds, seed):
    groups = np.repeat(np.arange(len(sizes)), sizes)
    ids = list(map(str, range(len(groups))))
    groups = choose_groups(ids, list(map(str, groups)), ids, n_folds)[1]
    sizes = np.bincount(groups)
    folds = assign_folds(groups, n_folds, seed)
    assert np.ptp(np.bincount(folds)) <= max(sizes)
    for fold in range(n_folds):
        parts = astuple(*split_fold(Folds(groups, folds), fold, seed))[:3]
        assert sorted(np.concatenate(list(parts))) == list(range(len(groups)))
        assert all(map(len, parts))
        assert sum(len(set(groups[part])) for part in parts) == len(sizes)
