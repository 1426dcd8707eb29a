"""The format `turns`: every kind of file, its speakers, and the stretches that are cut from it."""

import json
import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from projects import corpus_for, utterances_of
from test_alignment import grid_text
from turn_files import WRITERS

from prosyntax.corpora.conversation.cutting import cut_turns
from prosyntax.corpora.conversation.turn import Turn
from prosyntax.errors import InputError
from prosyntax.language.sentences import sentence_spans

TALK = [
    ("Ann", 1.0, 2.5, "When we got there,"),
    ("Ann", 3.25, 5.0, "it was shut. None of us knew."),
    ("Bob", 4.5, 6.0, "Café 1984?"),
    ("Ann", 3700.0, 3701.0, "Yes."),
]


def read(folder, name, text=None, **keys):
    """The utterances of one file that lies beside its recording."""
    if text is not None:
        (folder / name).write_text(text, encoding="utf-8")
    (folder / name).with_suffix(".wav").touch()
    return sorted(utterances_of(format="turns", path=folder, **keys), key=lambda row: row["id"])


def said(rows):
    return [(row["speaker"], " ".join(row["words"])) for row in rows if "reason" not in row]


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_every_kind_of_file_gives_the_same_utterances(tmp_path, suffix, encoding, newline):
    WRITERS[suffix](TALK, path := tmp_path / f"talk{suffix}")
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline=newline)
    rows = read(tmp_path, path.name)
    assert said(rows) == [
        ("Ann", "When we got there, it was shut. None of us knew."),
        ("Bob", "Café 1984?"),
        ("Ann", "Yes."),
    ]
    assert [(row["id"], row["overlap_starts"]) for row in rows] == [
        ("talk_1", [4.5]),
        ("talk_3", [3.25]),
        ("talk_4", []),
    ]
    assert (rows[2]["start"], rows[2]["end"], rows[2]["recording"]) == (3699.65, 3701.35, "talk")


def test_a_table_from_a_spreadsheet_finds_its_recordings(tmp_path):
    for name in ("one", "two"):
        (tmp_path / f"{name}.flac").touch()
    table = "Turns\n\nRecording;Speaker;Start;End;Text\none.flac;007;0:00:01,5;2,5;None\n;;;;\n"
    (tmp_path / "all.csv").write_text(table + "two;007;1;;So.\ntwo;007;3;4;NA\nthree;007;1;2;Lost.\n")
    rows = {row["id"]: row for row in utterances_of(format="turns", path=tmp_path / "all.csv")}
    assert said(rows.values()) == [("007", "None"), ("007", "NA")]
    assert (rows["one_1"]["start"], rows["one_1"]["audio"]) == (1.15, str(tmp_path / "one.flac"))
    assert (rows["two_untimed1"]["reason"][:28], rows["three"]["reason"][:12]) == (
        "the turn's times are missing",
        "no recording",
    )


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.tsv", "speaker\tstart\tend\ttext\nAnn\t1000\t2500\tWe left.\n", "times must be in seconds"),
        ("a.tsv", "speaker\tstart\tend\ttext\nAnn\t1 s\t2 s\tWe left.\n", "neither seconds nor h:mm:ss.s"),
        ("a.csv", "speaker,from,to,text\n", "no column named start or end"),
        ("a.json", '{"text": "We left."}', "not Whisper's JSON"),
        ("a.eaf", "<ANNOTATION_DOCUMENT", "cannot read the ELAN file"),
        ("a.stm", "We left.\n", "a line is not a recording"),
        ("a.vtt", "We left.\n", "cannot read the subtitles"),
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\nAnn: So.\n\n2\n00:03 --> 00:04\nNo.\n",
            "cannot read the subtitles",
        ),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n- Why?\n- So.\n", "a dash marks a change of speaker"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nWe left.\n", "set `speaker`"),
        ("a.cha", "@Begin\n@End\n", "no turns with words"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, name, text)


def test_chat_is_read_as_it_was_said(tmp_path):
    lines = [
        "*ANN:\t<I want> [/] I &-um want (be)cause &=laughs (.) gonna [: going to] 0is",
        "\tice+cream +... \x15100_4000\x15",
        "%com:\tnot said",
        "*BOB:\tit does n't \x156000_7000\x15 xxx ? \x157000_8000\x15",
        "*BOB:\tno times .",
    ]
    ann, bob, untimed = read(tmp_path, "a.cha", "\n".join(["@UTF8", "@Begin", *lines, "@End\n"]))
    assert said([ann, bob]) == [
        ("ANN", "I want I um want cause gonna ice-cream."),
        ("BOB", "it doesn't [unintelligible] ?"),
    ]
    assert (bob["end"], untimed["stage"]) == (8.35, "read")


def test_a_name_holds_until_the_next_and_styles_are_no_words(tmp_path):
    cues = ["[SPEAKER_00]: <i>He said:</i>\nno & yes", "to me.", "Émile Roy: Why?\nAnn: So.", "[door slams]"]
    text = "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{cue}\n\n" for n, cue in enumerate(cues, start=1))
    rows = read(tmp_path, "a.srt", text)
    assert said(rows) == [("a/SPEAKER_00", "He said: no & yes to me."), ("Ann", "So."), ("Émile Roy", "Why?")]
    assert rows[1]["overlap_starts"][-1] == 3


def test_a_colon_in_a_text_without_names_makes_no_speaker(tmp_path):
    rows = read(tmp_path, "a.txt", "We left.\nRemember: it was late.\n", speaker="ann")
    assert said(rows) == [("ann", "We left. Remember: it was late.")]


def test_an_untimed_transcript_keeps_its_order_and_is_cut(tmp_path):
    (tmp_path / "README.txt").write_text("No transcript.")
    rows = read(tmp_path, "a.txt", "[00:00:01] Ann: Why [door slams] not?\n\nBob  0:04\nWell,\nso.\n**Ann:** Oh.\n")
    assert said(rows) == [("Ann", "Why <door_slams> not?"), ("Bob", "Well, so."), ("Ann", "Oh.")]
    assert all(row["is_turn"] and "start" not in row for row in rows)


@pytest.mark.parametrize(
    ("keys", "speakers"),
    [
        ({}, ["a/SPEAKER_00", "Ann"]),
        ({"names_hold_for": "corpus"}, ["SPEAKER_00", "Ann"]),
        ({"names_hold_for": "recording"}, ["a/SPEAKER_00", "a/Ann"]),
    ],
)
def test_a_diarisers_name_is_another_person_in_each_recording(tmp_path, keys, speakers):
    segments = [
        {"start": n, "end": n + 1, "text": " So.", "speaker": s} for n, s in enumerate(["SPEAKER_00", "Ann", None])
    ]
    *named, nameless = read(tmp_path, "a.json", json.dumps({"segments": segments}), **keys)
    assert ([row["speaker"] for row in named], nameless["reason"][-15:]) == (speakers, "name no speaker")


@pytest.mark.parametrize(
    ("table", "keys", "speakers"),
    [
        ("channel,start,end,text\nL,1,3,So.\n2,1,3,No.\n", {}, ["a/channel 1", "a/channel 2"]),
        ("speaker,start,end,text\nAnn,1,3,So.\nBob,1,3,No.\n", {"channels": {"Ann": "left", "Bob": 2}}, ["Ann", "Bob"]),
    ],
)
def test_voices_on_two_channels_do_not_cover_each_other(tmp_path, table, keys, speakers):
    rows = read(tmp_path, "a.csv", table, **keys)
    assert [(r["speaker"], r["channel"], r["overlap_starts"]) for r in rows] == [
        (speakers[0], 0, []),
        (speakers[1], 1, []),
    ]


@pytest.mark.parametrize("other", ["notes", "English"])
def test_tiers_that_may_not_be_speakers_are_listed(tmp_path, other):
    text = grid_text(("tx@Ann", [(1, 2, "Ja, gut.")]), (other, [(1 if other == "English" else 5, 6, "Yes, fine.")]))
    with pytest.raises(InputError, match=f"'tx@Ann' .*Ja, gut.*'{other}'.*Set `tiers`"):
        read(tmp_path, "a.TextGrid", text)
    assert said(read(tmp_path, "a.TextGrid", tiers="tx@*")) == [("Ann", "Ja, gut.")]
    assert corpus_for(format="turns", path=tmp_path, tiers="tx@*").format.findings()[1:3] == [
        "Tiers read: tx@Ann (1).",
        f"Tiers not read: {other} (1).",
    ]


def test_elans_dependent_tier_has_its_parents_times(tmp_path):
    from pympi import Eaf

    file = Eaf()
    file.add_linguistic_type("text", "Symbolic_Association", timealignable=False)
    file.add_tier("ref", part="Ann")
    file.add_tier("tx", "text", parent="ref", part="Ann")
    file.add_annotation("ref", 1000, 2000, "0001")
    file.add_ref_annotation("tx", "ref", 1500, "We left.")
    file.to_file(str(tmp_path / "a.eaf"))
    (row,) = read(tmp_path, "a.eaf", tiers="tx")
    assert (said([row]), row["start"], row["end"]) == ([("Ann", "We left.")], 0.65, 2.35)


def test_word_tiers_need_neither_audio_nor_the_aligner(tmp_path):
    ann = [(0, 0.2, "we"), (0.2, 0.7, "<p:>"), (0.7, 1, "<<fs>le>"), (1, 1.4, "left"), (1.5, 2, "so")]
    evenly = [(3 + n / 4, 3.25 + n / 4, "la") for n in range(12)]
    tiers = (
        ("Ann - words", ann),
        ("Ann - text", [(0, 1.4, "We le left.")]),
        ("Bob - words", [(1.6, 1.8, "mm"), *evenly]),
    )
    (tmp_path / "a.TextGrid").write_text(grid_text(*tiers))
    corpus = {"format": "turns", "path": tmp_path, "word_tiers": "* - words", "tiers": "* - text"}
    first, second, *bobs = utterances_of(**corpus)
    assert (first["words"], first["starts"], first["end"]) == (["We", "le", "left."], [0, 0.7, 1], 1.5)
    assert (second["words"], second["overlap_starts"], corpus_for(**corpus).needs_aligner) == (["so"], [1.6], False)
    assert {row["reason"][:35] for row in bobs} == {"the words' times were spread evenly"}


def test_turns_without_punctuation_are_not_joined():
    assert [row["words"] for row in cut_turns("a", [Turn("Ann", "we left", 0, 1), Turn("Ann", "so", 1, 2)])] == [
        ["we", "left"],
        ["so"],
    ]


def test_a_close_neighbours_words_go_to_the_aligner_too():
    ann, bob = cut_turns("a", [Turn("Ann", "Now that was really very nice.", 1, 3), Turn("Bob", "Was it?", 3, 3.5)])
    assert (ann["words_before"], ann["words_after"], bob["words_before"]) == ([], ["Was", "it?"], ["very", "nice."])
    assert (ann["start"], ann["end"], bob["start"], bob["end"]) == pytest.approx((0.65, 3.5, 2.28, 3.85))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.integers(1, 25), min_size=1, max_size=30), st.sets(st.integers(1, 400)))
def test_sentences_are_the_same_wherever_cues_break_them(lengths, breaks):
    sentences = [f"Word{' word' * (length - 1)}.".split() for length in lengths]
    words = [word for sentence in sentences for word in sentence]
    cuts = sorted({0, len(words), *(cut for cut in breaks if cut < len(words))})
    rows = list(cut_turns("a", [Turn("Ann", " ".join(words[a:b]), a / 2, b / 2) for a, b in pairwise(cuts)]))
    assert [row["words"][a:b] for row in rows for a, b in sentence_spans(row["words"])] == sentences
    assert len({row["id"] for row in rows}) == len(rows)
    first = 0
    for row in rows:
        assert row["start"] <= first / 2 and (first := first + len(row["words"])) / 2 <= row["end"] < math.inf
