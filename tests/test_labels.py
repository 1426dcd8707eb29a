"""ToBI labels in every form, and the labelled corpora's layouts. All the files are built here."""

import numpy as np
import pytest
import soundfile
from praatio import textgrid
from projects import utterances_of

from prosyntax.align.timings import import_timings
from prosyntax.errors import InputError, Unusable
from prosyntax.files.schemas import Utterance
from prosyntax.files.tables import from_rows
from prosyntax.prosody.events.label_files import label_source
from prosyntax.prosody.events.labels import label_words

UTTERANCE = {"id": "007", "words": ["None", "forty-two,", "the", "café."], "reason": None}
WORDS = [(0.1, 0.4, "none"), (0.4, 0.7, "forty"), (0.7, 1, "two"), (1.3, 1.4, "the"), (1.4, 1.9, "café")]
TONES = [
    (0.1, "%H"),
    (0.25, "L+!H*"),
    (0.3, "HiF0"),
    (0.55, "L*"),
    (1.02, "H-"),
    (1.35, "*?"),
    (1.7, "X*?"),
    (1.9, "L-L%"),
]
BREAKS = [(0.4, "1"), (0.7, "1"), (1.01, "3-"), (1.4, "1p"), (1.9, "4")]
TABLE = "id\tword\ttones\tbreak_index\n007\tNone\tL+!H*\t1\n007\tforty\tL*\t1\n007\ttwo\tH-\t3-\n007\t,\t\t\n"
TABLE += "007\tthe\t*?\t1p\n007\tcafé\tX*? L-L%\t4\n"
EXPECTED = {
    "utterance": "007",
    "accent": ["yes", "yes", None, "yes"],
    "intermediate": ["no", "yes", "no", "yes"],
    "intonational": ["no", "no", "no", "yes"],
    "accent_type": ["L+H*", "L*", None, None],
    "phrase_accent": [None, "H-", None, "L-"],
    "boundary_tone": [None, None, None, "L-L%"],
}


def labels_from(path):
    return label_words([UTTERANCE], label_source(str(path), None), 0.1)[0]


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
@pytest.mark.parametrize(
    ("encoding", "names"), [("utf-8-sig", ("tones", "breaks")), ("utf-16", ("spk1 - Tone", "Break Indices"))]
)
def test_textgrids_with_tobi_tiers(tmp_path, form, encoding, names):
    grid, path = textgrid.Textgrid(), tmp_path / "007.TextGrid"
    for name, points in zip(names, (TONES, BREAKS), strict=True):
        grid.addTier(textgrid.PointTier(name, points, 0, 2))
    grid.addTier(textgrid.IntervalTier("Word", WORDS, 0, 2))
    grid.save(str(path), form, includeBlankSpaces=True)
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert labels_from(tmp_path) == [EXPECTED]


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "\ufeffMy labels\r\n\r\n" + TABLE.replace("id\tword", "Sentence ID\tWORD").replace("\n", "\r\n"),
        TABLE.replace("\t", ";") + ";;;\n",
        TABLE.replace("007\t,", "007\tsp") + "007\t<laugh>.\t\t\n",
        TABLE.replace(",", '","').replace("\t", ","),
    ],
)
def test_label_tables_however_they_are_saved(tmp_path, text):
    (tmp_path / "labels.csv").write_bytes(text.encode())
    assert labels_from(tmp_path / "labels.csv") == [EXPECTED]


def test_levels_of_prominence_and_boundary_in_any_order_of_rows(tmp_path):
    rows = ["007;3;café;2,0;2", "007;0;None;0;0", "007;2;the;NA;NA", "007;1;forty-two;1;1"]
    (tmp_path / "labels.csv").write_text("\n".join(["id;word_index;word;prominence;boundary", *rows]))
    (row,) = labels_from(tmp_path / "labels.csv")
    assert [row[event] for event in ("accent", "intermediate", "intonational", "accent_type")] == [
        ["no", "yes", None, "yes"],
        ["no", "yes", None, "yes"],
        ["no", "no", None, "yes"],
        [None] * 4,
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TABLE.replace("007", "7"), "No labels have the id of any utterance, such as '007'"),
        (TABLE.replace("forty", "ninety"), "labelled text does not match"),
        (TABLE.replace("tones\tbreak_index", "a\tb"), "some of prominence"),
        ("id,word,prominence\n007,None,0.73\n", "must be 0, 1 or 2"),
        (TABLE.replace("3-", "3.5").replace("1p", "strong"), "not a break index"),
    ],
)
def test_unusable_labels_name_the_cause(tmp_path, text, message):
    (tmp_path / "labels.csv").write_text(text)
    with pytest.raises((InputError, Unusable), match=message):
        labels_from(tmp_path / "labels.csv")


def test_marks_in_another_unit_than_their_words_are_refused(tmp_path):
    (tmp_path / "007.wrd").write_text("".join(f"{end} 76 {word}\n" for _, end, word in WORDS))
    (tmp_path / "007.ton").write_text("".join(f"{1000 * time} 76 {tone}\n" for time, tone in TONES))
    with pytest.raises(InputError, match="not in seconds"):
        labels_from(tmp_path)


def write_sphere(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, np.zeros(16000), 16000, "PCM_16", format="NIST")


def test_burnc(tmp_path):
    stem = tmp_path / "f1a" / "labnews" / "j" / "radio" / "007"
    write_sphere(stem.with_suffix(".spn"))
    stem.with_suffix(".txt").write_text("None forty-two, brth the\ncafé.\n")
    words = sorted([(1.3, "brth"), *((end, word) for _, end, word in WORDS)])
    for suffix, marks in ((".wrd", words), (".ton", [*TONES[:-1], (1.9, "L-L%  ; sure")]), (".brk", BREAKS)):
        lines = "".join(f"    {time:.6f}   76 {label}\n" for time, label in marks)
        stem.with_suffix(suffix).write_text(f"signal 007\ntype 0\ncolor 76\nseparator ;\nnfields 1\n#\n{lines}")
    (row,) = utterances_of(format="burnc", path=tmp_path)
    assert (row["speaker"], row["words"], labels_from(tmp_path)) == ("f1a", UTTERANCE["words"], [EXPECTED])


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_timit(tmp_path, case):
    stem = tmp_path / case("train/dr1/fcjf0/sa1")
    write_sphere(stem.with_suffix(case(".wav")))
    stem.with_suffix(case(".txt")).write_text("0 16000 Had your.\n")
    stem.with_suffix(case(".wrd")).write_text("1600 8000 had\n6400 12800 your\n")
    phones = "0 1600 h#\n1600 3200 hv\n3200 6400 ae\n6400 8000 jh\n8000 9600 y\n9600 12800 axr\n12800 16000 h#\n"
    stem.with_suffix(case(".phn")).write_text(phones)
    (row,) = utterances_of(format="timit", path=tmp_path)
    (timing,) = import_timings(from_rows([row], Utterance), None).to_pylist()
    assert (row["id"], row["speaker"], row["words"]) == ("fcjf0_sa1", "fcjf0", ["Had", "your."])
    assert (timing["starts"], timing["ends"], timing["vowels"]) == ([0.1, 0.5], [0.5, 0.8], [1, 1])


def test_ravdess_counts_a_copied_clip_once_and_leaves_out_song(tmp_path):
    for name in ("Actor_07/03-01-05-01-02-01-07", "copy/Actor_07/03-01-05-01-02-01-07", "03-02-01-01-01-01-01"):
        write_sphere(tmp_path / f"{name}.wav")
    clip, song = sorted(utterances_of(format="ravdess", path=tmp_path), key=lambda row: row["id"])
    assert (clip["speaker"], clip["words"][0], clip["metadata"], "reason" in song) == (
        "07",
        "Dogs",
        [("emotion", "angry")],
        True,
    )
