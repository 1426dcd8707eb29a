"""Word tables as R, spreadsheets and annotation tools export them."""

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from projects import corpus_for, synthetic_words, utterances_of, write_word_table

from prosyntax.api import estimate
from prosyntax.corpora.inventory import read_utterances
from prosyntax.errors import InputError
from prosyntax.files.numbers import decimal_mark, numbers, seconds, ungrouped
from prosyntax.language.words import UNKNOWN_MARK

HEADER = "sentence_id,speaker,word,start,end"


def read(tmp_path, *lines, **settings):
    (tmp_path / "words.csv").write_text("\n".join(lines))
    return utterances_of(format="word_table", path=tmp_path / "words.csv", **settings)


@pytest.mark.parametrize(
    "lines",
    [
        (f"{HEADER},f2", '1,ann,"""So,","1,135.5","1,135.75","1,520"', "1,ann,yes,1136,1136.25,980"),
        (
            "sentence_id;speaker;word;start;end;f2",
            '1;ann;"""So,";1.135,5;1.135,75;1.520',
            "1;ann;yes;1136;1.136,25;980",
        ),
        (f"{HEADER},f2", '1,ann,"""So,",00:18:55.500,0:18:55.75,1520', "1,ann,yes,00:18:56,00:18:56.250,980"),
        (
            '"sentence_id"\t"speaker"\t"word"\t"start"\t"end"\t"f2"',
            '"1"\t1\t"ann"\t"\\"So,"\t1135.5\t1135.75\t1520',
            '"2"\t1\t"ann"\t"yes"\t1136\t1136.25\t980',
        ),
        (
            f"{HEADER},f2",
            *("1,ann,<s>,1135,1135.5,", '1,ann,"""So,",1135.5,1135.75,1520', "1,ann,pau,1135.75,1136,"),
            *("1,ann,yes,1136,1136.25,980", "1,ann,{SL},1136.25,1137,"),
        ),
    ],
)
def test_one_sentence_however_it_is_exported(tmp_path, lines):
    (row,) = read(tmp_path, *lines)
    assert (row["id"], row["words"], row["own_features"]) == ("1", ['"So,', "yes"], [("f2", [1520, 980])])
    assert (row["starts"], row["ends"]) == ([1135.5, 1136], [1135.75, 1136.25])


@given(st.lists(st.integers(-(10**9), 10**9), min_size=1), st.sampled_from([",.", ".,", " ,", "\u202f,"]))
def test_grouped_numbers_come_back(hundredths, marks):
    swap = str.maketrans(",.", marks)
    cells = pa.chunked_array([[f"{value / 100:,.2f}".translate(swap) for value in hundredths]])
    assert numbers(ungrouped(cells, decimal_mark(cells)))[0].tolist() == [value / 100 for value in hundredths]


def test_a_column_pasted_from_another_locale_keeps_its_decimals():
    assert numbers(ungrouped(pa.chunked_array([["120,125", "98,5"]]), "."))[0].tolist() == [120.125, 98.5]


def test_minutes_or_hours_without_seconds_are_not_guessed():
    assert seconds(pa.chunked_array([["1:04", "0:61:00", "1:00:04"]]))[1].tolist() == [True, True, False]


@pytest.mark.parametrize(
    ("owners", "ids"),
    [
        (["ann,", "bob,"], ["ann/1", "ann/2", "bob/1", "bob/2"]),
        (["ann,x", "ann,y"], ["x/ann/1", "x/ann/2", "y/ann/1", "y/ann/2"]),
    ],
)
def test_ids_that_start_again_for_each_speaker_or_recording(tmp_path, owners, ids):
    lines = [
        f"{n},{owner},{word},{n}.{at},{n}.{at}5" for owner in owners for n in (1, 2) for at, word in enumerate("ab")
    ]
    rows = read(tmp_path, "sentence_id,speaker,recording,word,start,end", *lines)
    assert [(row["id"], row["words"]) for row in rows] == [(name, ["a", "b"]) for name in ids]


def test_ids_that_start_again_with_nothing_to_tell_them_apart_stop_the_run(project):
    first, second = synthetic_words(80), synthetic_words(80, seed=1)
    for sentence in second:
        sentence |= {name: [time + 600 for time in sentence[name]] for name in ("starts", "ends")}
    project.configure(corpora={"talk": write_word_table(project.folder, first + second)})
    (project.folder / "trees.tsv").write_text("".join(f"{s['id']}\t{s['tree']}\n" for s in first))
    assert "two sentences share an id (80)" in project.run("results/corpora/talk/folds.parquet", fails=True).stderr


def test_one_speaker_is_never_taken_for_two(tmp_path):
    with pytest.raises(InputError, match="'Ann' and 'ann' look alike"):
        read(tmp_path, HEADER, "1,Ann,so,0,1", "2,ann,so,2,3")


def test_an_unknown_mark_is_no_word(tmp_path):
    good, bad = read(tmp_path, HEADER, "1,a,[laughs],0,1", "1,a,so,1,2", "2,a,<IVER>,2,3", "2,a,so,3,4")
    assert (good["words"], bad["reason"]) == (["so"], f"{UNKNOWN_MARK}: <IVER>")


@pytest.mark.parametrize(
    "lines",
    [("sentence_id,word,start,end", "1,so,0,1"), *((HEADER, f"1,{name},so,0,1") for name in ("", "NA", "Unknown"))],
)
def test_a_table_that_names_no_speakers_needs_the_setting(tmp_path, lines):
    with pytest.raises(InputError, match=r"names no speakers.*set `speaker`"):
        read(tmp_path, *lines)
    assert read(tmp_path, *lines, speaker="ann")[0]["speaker"] == "ann"


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("2,,so,2,3", "its path or its rows name no speaker"),
        ("2,a,so,-1,3", "its start is negative: -1"),
        ("2,a,the river,2,3", "a row holds several words, but each word needs its own times: the river"),
        ('2,a,"the\nriver",2,3', "a row holds several words, but each word needs its own times: the\nriver"),
    ],
)
def test_a_row_that_is_not_one_timed_word_of_one_speaker_costs_its_sentence(tmp_path, row, reason):
    good, bad = read(tmp_path, HEADER, "1,a,so [sighs] !,0,1", row)
    assert (good["words"][0].split(), "reason" in good, bad["reason"]) == (["so", "!"], False, reason)


def test_a_table_of_phrases_is_refused(tmp_path):
    with pytest.raises(InputError, match="a row holds several words"):
        read(tmp_path, HEADER, "1,a,The river,0,1", "1,a,rose.,1,2")


def test_words_without_gaps_give_no_estimate_for_pause(project):
    sentences = [s | {"ends": [*s["starts"][1:], s["ends"][-1]]} for s in synthetic_words(80)]
    project.configure(corpora={"talk": write_word_table(project.folder, sentences)}, compact={"base_epochs": 1})
    failed = project.run("results/training/talk/compact/full/pause/fold0.repeat0.parquet", fails=True)
    assert "No two words differ in pause. Does each word end where the next starts?" in failed.stderr


def test_the_api_takes_paths_and_numeric_ids(tmp_path):
    """One fold is refused by the workflow, after the input has been written."""
    words = pd.DataFrame({"sentence_id": [1.0], "speaker": "ann", "word": "None", "start": 0, "end": 0.5})
    with pytest.raises(InputError, match="In folds"):
        estimate(words, pd.Series({1: "(S (NN None))"}), directory=tmp_path, folds=1)
    files = {"path": str(tmp_path / "input/words.csv"), "trees": str(tmp_path / "input/trees.tsv")}
    assert read_utterances(corpus_for(format="word_table", **files).reading)["tree"].to_pylist() == ["(S (NN None))"]
    with pytest.raises(InputError, match=f"does not exist: {tmp_path}/lost.tsv"):
        estimate(files["path"], tmp_path / "lost.tsv", directory=tmp_path)
    with pytest.raises(InputError, match="and not a list"):
        estimate(words, ["(S (NN None))"], directory=tmp_path)
