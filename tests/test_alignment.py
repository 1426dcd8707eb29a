import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from praatio import textgrid
from strategies import sentences

from prosyntax.align.clips import write_clips
from prosyntax.align.intervals import read_alignment
from prosyntax.align.matching import match_labels
from prosyntax.align.timings import time_words
from prosyntax.errors import Unusable, reason_kind
from prosyntax.files.recordings import RATE, Recording
from prosyntax.files.textgrids import Interval
from prosyntax.language.tokens import spoken_form
from prosyntax.language.words import spoken_words

WORDS = [(0.1, 0.3, "café"), (0.3, 0.5, "sp"), (0.5, 0.9, "<unk>")]
PHONES = [(0.1, 0.2, "AE0"), (0.2, 0.3, "EY1"), (0.5, 0.9, "spn")]


def write_grid(path, tiers, form="long_textgrid", encoding="utf-8", newline="\n"):
    grid = textgrid.Textgrid()
    for name, entries in tiers.items():
        grid.addTier(textgrid.IntervalTier(name, entries, 0, 1))
    grid.save(str(path), form, includeBlankSpaces=True)
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline=newline)
    return path


@pytest.mark.parametrize(
    ("text", "labels", "spans"),
    [
        ("Mr. Müller", "mister mueller", [(0, 1), (1, 2)]),
        ("forty-two cats", "forty two cats", [(0, 2), (2, 3)]),
        ("Zeiner's type", "<unk> s type", [(0, 2), (2, 3)]),
        ("in 1204 too", "in one thousand two hundred four too", [(0, 1), (1, 6), (6, 7)]),
        ("rooms -- one", "rooms <unk> one", [(0, 1), (2, 3)]),
        ("so he", "so [laughter] he", [(0, 1), (2, 3)]),
        ("at twelve:thirty", "at <unk>", [(0, 1), None, None]),
        ("aa-bb cc-dd go", "<unk> <unk> <unk> go", [None, None, (3, 4)]),
    ],
)
def test_words_find_their_intervals_by_characters(text, labels, spans):
    assert match_labels(spoken_words(text), labels.split()) == spans


@pytest.mark.parametrize("labels", ["the dog sat", "the sat", "the cat sat down", "the <unk> cat sat", ""])
def test_the_alignment_of_another_text_is_refused(labels):
    with pytest.raises(Unusable, match="does not match"):
        match_labels(["the", "cat", "sat"], labels.split())


@pytest.mark.parametrize(
    ("word", "readings"),
    [
        ("105", "a hundred and five|one hundred five|one oh five|one zero five"),
        ("1984,", "one thousand nine hundred eighty four|nineteen hundred and eighty-four"),
        ("2010s", "twenty tens|two thousand tens"),
        ("5", "fifth"),
        ("0.25", "point two five|oh point twenty five"),
        ("$4.50", "four dollars and fifty cents|four fifty"),
        ("3:05", "three oh five"),
        ("3:00", "three|three o'clock"),
        ("10-15%", "ten to fifteen per cent"),
        ("1/2", "a half"),
    ],
)
def test_a_number_takes_any_way_of_saying_it_and_no_word_beside_it(word, readings):
    for said in map(str.split, readings.split("|")):
        assert match_labels(["in", word, "so"], ["in", *said, "so"])[1] == (1, 1 + len(said))
        for labels in (["um", *said], [*said, "um"], [*said, "and"], [*said, "seven"], ["eleven"]):
            with pytest.raises(Unusable, match="does not match"):
                match_labels(["in", word, "so"], ["in", *labels, "so"])


@given(st.integers(0, 10**7), st.integers(1, 99))
def test_a_number_is_never_matched_by_its_neighbours_name(number, distance):
    own, other = ([part for part in spoken_form(f"{n:,}") if part != "and"] for n in (number, number + distance))
    assert match_labels([str(number), "cats"], [*own, "{NS}", "cats"])[0] == (0, len(own))
    with pytest.raises(Unusable):
        match_labels([str(number)], other)


def test_a_tier_of_phrases_is_named_as_the_cause():
    with pytest.raises(Unusable, match="has phrases where it needs single words"):
        match_labels(["The", "river", "rose", "again."], ["the river", "rose again"])


@given(st.data(), sentences)
def test_a_word_gets_its_own_intervals_whichever_one_is_unknown(data, words):
    labels = [part for word in words for part in spoken_form(word)]
    ends = np.cumsum([len(spoken_form(word)) for word in words]).tolist()
    expected = list(zip([0, *ends], ends, strict=False))
    assert match_labels(words, labels) == expected
    unknown = data.draw(st.integers(0, len(labels) - 1))
    labels[unknown] = "<unk>"
    assert all(found in (own, None) for found, own in zip(match_labels(words, labels), expected, strict=True))


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("tier", "newline"), [("words", "\n"), ("Word", "\r\n"), ("spk1 - words", "\n")])
def test_textgrids_read_alike_however_they_are_saved(tmp_path, form, encoding, tier, newline):
    path = write_grid(tmp_path / "a.TextGrid", {"notes": [], "phones": PHONES, tier: WORDS}, form, encoding, newline)
    row = time_words({"id": "a", "words": ["Café,", "Xyzzy."]}, read_alignment(path))
    assert (row["starts"], row["ends"], row["vowels"], row["end"]) == ([0.1, 0.5], [0.3, 0.9], [2, 0], 1)


def test_two_word_tiers_are_listed_and_one_can_be_named(tmp_path):
    path = write_grid(tmp_path / "a.TextGrid", {"a - words": WORDS, "b - words": WORDS[:1]})
    with pytest.raises(Unusable, match=r"a - words.*b - words"):
        read_alignment(path)
    assert len(read_alignment(path, "b - words").words) == 1


def grid_text(*tiers, is_long=True):
    """A TextGrid with whatever faults its (name, intervals) have."""

    def field(name, value):
        written = '"{}"'.format(value.replace('"', '""')) if isinstance(value, str) else value
        return f"{name} = {written} \n" if is_long else f"{written}\n"

    text = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\n' + field("xmin", -1) + field("xmax", 9)
    text += ("tiers? <exists>\n" if is_long else "<exists>\n") + field("size", len(tiers))
    for name, intervals in tiers:
        text += field("item [1]:\nclass", "IntervalTier") + field("name", name) + field("xmin", -1) + field("xmax", 9)
        text += field("intervals: size", len(intervals))
        for start, end, label in intervals:
            text += field("intervals [1]:\nxmin", start) + field("xmax", end) + field("text", label)
    return text


def alignment_of(folder, text, tier=None):
    (folder / "a.TextGrid").write_text(text)
    return read_alignment(folder / "a.TextGrid", tier)


TIMES = st.floats(-1e6, 1e6)
LABELS = st.text('a1 ="\n![]:', max_size=8).map("w{}w".format)


@given(st.lists(st.tuples(TIMES, TIMES, LABELS), unique_by=lambda row: row[0]), st.booleans())
def test_any_times_and_labels_come_back_from_a_textgrid(tmp_path_factory, intervals, is_long):
    text = grid_text(("notes", intervals[::-1]), ("words", intervals), is_long=is_long)
    assert alignment_of(tmp_path_factory.getbasetemp(), text).words == sorted(intervals)


@pytest.mark.parametrize("fault", [("0.7 ", "--undefined-- "), ('"aside"', '"5" tall"'), ("0.7 ", "0 ")])
def test_a_fault_in_an_unused_tier_costs_nothing(tmp_path, fault):
    text = grid_text(("notes", [(0.6, 0.7, "aside")]), ("words", WORDS), ("phones", [(0.1, 0.1, "AH0"), *PHONES]))
    alignment = alignment_of(tmp_path, text.replace(*fault))
    assert (alignment.words, alignment.phones) == ([WORDS[0], WORDS[2]], PHONES)


@pytest.mark.parametrize(
    ("names", "tier"),
    [
        (("ann - words", "ann - words"), None),
        (("words", "words"), "words"),
        (("words", "words2"), None),
        (("Word", "BobWords"), None),
        (("ann", "bob"), None),
    ],
)
def test_of_two_possible_word_tiers_neither_is_taken(tmp_path, names, tier):
    with pytest.raises(Unusable, match="cannot tell the word tier"):
        alignment_of(tmp_path, grid_text(*((name, WORDS) for name in names)), tier)


def test_a_textgrid_never_ends_before_its_word_tier(tmp_path):
    assert alignment_of(tmp_path, grid_text(("words", [(8, 10, "so"), (10, 11, "")]))).end == 11


def test_words_get_only_their_own_speakers_phones(tmp_path):
    text = grid_text(("s1 - words", WORDS), ("s1 - phones", PHONES), ("s2 - words", WORDS))
    assert [alignment_of(tmp_path, text, tier).phones for tier in ("s1 - words", "s2 - words")] == [PHONES, []]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the TextGrid is an empty file"),
        ('File type = "ooTextFile"\nitem []:\n item [1]:', "the file is not a TextGrid as Praat saves it as text"),
        (grid_text(("words", WORDS)).rpartition("intervals [")[0], "a tier of the TextGrid is damaged or cut short"),
        (grid_text(("words", WORDS), ("phones", [*PHONES, (0.15, 0.3, "K")])), "a phone overlaps the one before it"),
        (grid_text(("words", [(0, 1, "")])), "the alignment has no words"),
    ],
)
def test_a_faulty_textgrid_names_the_cause(tmp_path, text, cause):
    with pytest.raises(Unusable) as refusal:
        time_words({"id": "a", "words": ["Yes."]}, alignment_of(tmp_path, text))
    assert reason_kind(str(refusal.value)) == cause


def test_libritts_label_files(tmp_path):
    (tmp_path / "a.lab").write_text("0.0\t0.1\t\n0.1\t0.3\tthe\n0.3\t0.6\t<unk>\n0.6\t0.8\t\n")
    alignment = read_alignment(tmp_path / "a.lab")
    assert (alignment.words, alignment.end) == ([Interval(0.1, 0.3, "the"), Interval(0.3, 0.6, "<unk>")], 0.8)


def tone(hertz, rate, seconds=1):
    return 0.5 * np.sin(2 * np.pi * hertz * np.arange(int(rate * seconds)) / rate)


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


@pytest.mark.parametrize(
    ("name", "rate", "subtype"),
    [
        ("a.wav", 8000, "PCM_16"),
        ("a.wav", 48000, "PCM_24"),
        ("a.wav", 22050, "FLOAT"),
        ("a.flac", 24000, None),
        ("a.mp3", 44100, None),
        ("a.ogg", 16000, None),
    ],
)
def test_audio_decodes_alike(tmp_path, name, rate, subtype):
    soundfile.write(tmp_path / name, tone(440, rate), rate, subtype)
    samples = Recording(str(tmp_path / name)).stretch({"start": None, "end": None, "channel": None}).samples()
    assert (len(samples), pitch(samples)) == pytest.approx((RATE, 440), abs=2)


def test_turns_are_cut_from_their_own_channel_and_bad_audio_has_a_reason(tmp_path):
    soundfile.write(tmp_path / "two.wav", np.column_stack([tone(300, 44100, 15), tone(700, 44100, 15)]), 44100)
    (tmp_path / "bad.wav").write_text("not audio")
    turn = {
        "speaker": "$(rm -rf)",
        "words": ["Mr.", "Lee"],
        "audio": str(tmp_path / "two.wav"),
        "start": 12.5,
        "end": 13.5,
    }
    turns = [turn | {"id": "left", "channel": 0}, turn | {"id": "right", "channel": 1}]
    turns += [
        turns[0] | {"id": "late", "start": 20, "end": 21},
        turns[0] | {"id": "bad", "audio": str(tmp_path / "bad.wav")},
    ]
    clips, failures = write_clips(turns, tmp_path / "clips")
    assert [pitch(soundfile.read(tmp_path / "clips" / f"{clip.name}.wav")[0]) for clip in clips] == [300, 700]
    assert (clips[0].offset, (tmp_path / "clips" / f"{clips[0].name}.lab").read_text()) == (12.5, "mister lee")
    assert [(row["utterance"], reason_kind(row["reason"])) for row in failures] == [
        ("late", "its times lie beyond the end of the recording"),
        ("bad", "cannot decode the audio"),
    ]
