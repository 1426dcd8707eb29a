"""The same speech, marks and faults give the same sentences and reasons, whatever the format."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from projects import corpus_for, utterances_of
from skeleton import write_candor
from test_alignment import grid_text

from prosyntax.align.timings import import_timings
from prosyntax.corpora.inventory import read_utterances
from prosyntax.dataset.join import join
from prosyntax.errors import InputError, reason_kind, require_few_faults
from prosyntax.files.schemas import Sentence
from prosyntax.files.tables import from_rows
from prosyntax.language.sentences import split_utterances
from prosyntax.language.syllables import SyllableCounter
from prosyntax.language.words import UNKNOWN_MARK

FORMATS = [".tsv", ".lab", ".TextGrid"]
SYLLABLES = SyllableCounter(None)


def sentences_of(corpus):
    """The joined rows."""
    planned = corpus_for(**corpus, speaker="ann")
    utterances = read_utterances(planned.reading)
    sentences = from_rows(split_utterances(utterances.to_pylist(), True, planned.settings.filters), Sentence)
    return list(join(sentences.to_pylist(), import_timings(utterances, None).to_pylist(), [], SYLLABLES))


def saved(folder, suffix, rows, text="We left."):
    """A corpus of the sentence "We left." with these rows of start, end and label, after a sound one."""
    folder = folder / suffix[1:]
    folder.mkdir(exist_ok=True)
    both = {"a": [(0, 0.3, "We"), (0.3, 0.6, "left.")], "b": rows}
    (folder / "trees.txt").write_text("".join(f"{name}\t(S (PRP We) (VBD left))\n" for name in both))
    trees = {"trees": str(folder / "trees.txt")}
    if suffix == ".tsv":
        lines = [f"{name}\t{start}\t{end}\t{label}\n" for name, own in both.items() for start, end, label in own]
        (folder / "words.tsv").write_text("".join(["sentence_id\tstart\tend\tword\n", *lines]))
        return {"format": "word_table", "path": str(folder / "words.tsv")} | trees
    for name, own in both.items():
        lab = "".join(f"{start} {end} {label}\n" for start, end, label in own)
        (folder / f"{name}{suffix}").write_text(lab if suffix == ".lab" else grid_text(("words", own)))
    (folder / "texts.txt").write_text(f"a\tWe left.\nb\t{text}\n")
    return {"format": "textgrid", "path": str(folder), "transcripts": str(folder / "texts.txt")} | trees


@given(
    st.sampled_from(FORMATS),
    st.sampled_from(["{NS}", "{LG}", "<VOCNOISE>", "<laugh>", "[noise]", "(coughs)", "<SIL>", "[sil]", "!SIL", "sp"]),
    st.sampled_from(["", ",", ".", '?"']),
    st.booleans(),
)
def test_a_mark_of_noise_or_silence_is_a_pause(tmp_path_factory, suffix, mark, punctuation, is_in_transcript):
    rows = [(0, 0.2, "We"), (0.2, 0.7, mark + punctuation), (0.7, 1, "left.")]
    text = f"We {mark}{punctuation} left." if is_in_transcript and mark != "sp" else "We left."
    _, row = sentences_of(saved(tmp_path_factory.getbasetemp(), suffix, rows, text))
    assert (row["reason"], row["starts"], row["ends"]) == (None, [0, 0.7], [0.2, 1])


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("mark", ["<affirmative>", "<affirmative>,", "{door}.", "<unk>,", "[door],"])
def test_an_unknown_mark_is_never_a_word(tmp_path, suffix, mark):
    rows = [(0, 0.2, "We"), (0.2, 0.7, mark), (0.7, 1, "left.")]
    _, row = sentences_of(saved(tmp_path, suffix, rows, f"We {mark} left."))
    assert reason_kind(row["reason"]) in (UNKNOWN_MARK, "a word has no time of its own")


@pytest.mark.parametrize("suffix", FORMATS)
def test_exponents_empty_intervals_and_rounding_cost_nothing(tmp_path, suffix):
    rows = [(6.25e-05, 0.3 + 1e-15, "We"), (0.3, 0.3, "sp"), (0.3, 1, "left.")]
    _, row = sentences_of(saved(tmp_path, suffix, rows))
    assert (row["reason"], row["starts"]) == (None, [6.25e-05, 0.3])


def test_a_textgrid_may_start_before_zero(tmp_path):
    _, row = sentences_of(saved(tmp_path, ".TextGrid", [(-0.1, 0.2, "We"), (0.2, 1, "left.")]))
    assert (row["reason"], row["starts"]) == (None, [-0.1, 0.2])


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("per_second", [1 / 60, 100, 1000, 16_000, 10**7])
def test_times_in_another_unit_end_with_that_cause(tmp_path, suffix, per_second):
    rows = [(0, 0.2 * per_second, "We"), (0.6 * per_second, 0.9 * per_second, "left.")]
    with pytest.raises(InputError, match=r"(Most often:|words.tsv,) times must be in seconds"):
        faults = [row["reason"] for row in sentences_of(saved(tmp_path, suffix, rows)) if row["reason"]]
        require_few_faults(faults, 2, 0.1, "sentences are unusable")


def test_turns_in_milliseconds_end_with_that_cause(tmp_path):
    write_candor(tmp_path, "talk", [(0, 1000, 2000, "We left.")]).touch()
    with pytest.raises(InputError, match="times must be in seconds"):
        utterances_of(format="candor", path=tmp_path)


@pytest.mark.parametrize("content", [b"", b"\xe9 \xe8\n", b"no times here\n"])
@pytest.mark.parametrize("file", ["{}.TextGrid", "{}.lab", "{}.txt", "{}.mrg"])
def test_files_with_the_same_fault_are_counted_together(tmp_path, file, content):
    for name in ("good", "first", "second"):
        (tmp_path / f"{name}.lab").write_text("0 1 yes\n")
        (tmp_path / f"{name}.txt").write_text("Yes.")
        (tmp_path / f"{name}.mrg").write_text("(S (UH Yes))")
        if name != "good":
            (tmp_path / file.format(name)).write_bytes(content)
    rows = sentences_of({"format": "textgrid"} | dict.fromkeys(("path", "transcripts", "trees"), str(tmp_path)))
    with pytest.raises(InputError, match=r"Most often: [^/]* \(2\)\."):
        require_few_faults([row["reason"] for row in rows if row["reason"]], 3, 0.1, "sentences are unusable")
