import gzip
import json
import math

import pytest
from projects import corpus_for, synthetic_words, utterances_of, write_word_table
from skeleton import write_candor

from prosyntax.corpora.listing import write_listing
from prosyntax.errors import InputError

TABLE = "sentence_id\tspeaker\tword\tstart\tend\n007\t01\tNone,\t0.5\t0.75\n007\t01\tnull.\t1\t1.25\n"
EXPECTED = {"id": "007", "speaker": "01", "words": ["None,", "null."]}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        "My study\n\n" + TABLE.replace("sentence_id", "Sentence ID").replace("word", "WORD") + "\t\t\t\t\n",
        TABLE.replace("\t", ";").replace("0.", "0,").replace("1.", "1,"),
        TABLE.replace("\t", ",").replace("None,", '"None,"'),
        TABLE.replace("None,", '"None,"'),
        TABLE.replace("None,\t0.5\t0.75", "None,\t0.5\t0.75\n007\t01\tsp\t0.75\t1"),
        "\n".join(TABLE.splitlines()[i] for i in (0, 2, 1)),
    ],
)
def test_a_word_table_reads_alike_however_it_is_saved(tmp_path, text):
    (row,) = utterances_of(format="word_table", path=write(tmp_path / "words.csv", text))
    assert (EXPECTED | {"starts": [0.5, 1], "ends": [0.75, 1.25]}).items() <= row.items()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TABLE.replace("speaker", "talker"), "names no speakers"),
        (TABLE.replace("start", "onset"), "no column named start: .* needs the columns"),
        (TABLE.replace("\t", ","), "more cells than its header"),
        (TABLE.replace("0.75", "750"), "must be in seconds"),
        (TABLE.encode("utf-16"), "save it as UTF-8"),
        (TABLE.splitlines()[0], "No usable word_table data in"),
    ],
)
def test_an_ambiguous_word_table_names_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        utterances_of(format="word_table", path=write(tmp_path / "words.csv", text))


def test_numeric_columns_are_features_and_a_lone_quote_is_text(tmp_path):
    text = 'sentence_id\tspeaker\tword\tstart\tend\tF0\ttag\n1\ta\t"Go\t0\t1\t110\tVB\n1\ta\tnow\t1\t2\tNA\tRB\n'
    (row,) = utterances_of(format="word_table", path=write(tmp_path / "words.tsv.gz", gzip.compress(text.encode())))
    ((name, values),) = row["own_features"]
    assert (row["words"], name, values[0], math.isnan(values[1])) == (['"Go', "now"], "f0", 110, True)


def test_all_readers_give_the_same_utterance(tmp_path):
    write(tmp_path / "audio" / "01" / "007.flac", "")
    write(tmp_path / "audio" / "01" / "._007.flac", "")
    write(tmp_path / "audio" / "01" / "007.lab", "\ufeffNone,\r\nnull.\r\n")
    write(tmp_path / "grids" / "01" / "007.TextGrid", "")
    write(tmp_path / "texts.txt", "007|raw|None, null.\n")
    write(tmp_path / "tts" / "dev-clean" / "01" / "1" / "01_1_0.wav", "")
    write(tmp_path / "tts" / "dev-clean" / "01" / "1" / "01_1.trans.tsv", "01_1_0\traw\tNone, null.\t\n01_1_1\tx\ty\n")
    (audio,) = utterances_of(format="audio", path=tmp_path / "audio", speaker="01")
    (listed,) = utterances_of(
        format="textgrid", path=tmp_path / "grids", speaker="01", transcripts=tmp_path / "texts.txt"
    )
    (beside,) = utterances_of(format="textgrid", path=tmp_path / "grids", speaker="01", transcripts=tmp_path / "audio")
    tts, without_audio = utterances_of(format="libritts", path=tmp_path / "tts", subsets=["dev-clean"])
    for row in (audio, listed, beside, tts | {"id": "007"}):
        assert EXPECTED.items() <= row.items()
    assert without_audio["reason"] == "no audio file"


def test_libritts_takes_imported_alignments_and_reports_missing_ones(tmp_path):
    for name in ("1_2_0", "1_2_1"):
        write(tmp_path / "tts" / "1" / "2" / f"{name}.normalized.txt", "Yes.")
    label = write(tmp_path / "lab" / "word" / "1" / "2" / "1_2_0.lab", "0\t1\tyes\n")
    found, missing = utterances_of(format="libritts", path=tmp_path / "tts", alignments=tmp_path / "lab")
    assert (found["timings"], missing["reason"]) == (str(label), "no alignment file")


def test_recordings_of_one_name_stay_apart_and_trees_are_found_by_id(tmp_path):
    for speaker in ("ann", "bob"):
        write(tmp_path / "c" / "all" / speaker / "1.wav", "")
        write(tmp_path / "c" / "all" / speaker / "1.txt", "Hi. There.")
    write(tmp_path / "trees" / "all" / "bob" / "1.mrg", "( (S (UH Hi)\n (RB There)) )")
    ann, bob = utterances_of(format="audio", path=tmp_path / "c", trees=tmp_path / "trees")
    assert (bob["id"], bob["speaker"], bob["is_sentence"]) == ("all/bob/1", "bob", True)
    assert ann["reason"].startswith("no tree has this id")


def test_candor_turns_get_their_channel_and_a_margin(tmp_path):
    turns = [(0, 1, 2, "None"), (1, 1.5, 3, 'He said, "no".'), (0, 2.1, 4, "Yes."), (0, 9, 8, "Backwards.")]
    write_candor(tmp_path, "talk", turns).touch()
    write_candor(tmp_path, "unrecorded", turns)
    write_candor(tmp_path, "unsure", turns).touch()
    (tmp_path / "unsure" / "processed" / "channel_map.json").write_text(json.dumps({"L": "007", "R": "5e1"}))
    rows = {row["id"]: row for row in utterances_of(format="candor", path=tmp_path)}
    assert [(rows[f"talk_{i}"]["speaker"], rows[f"talk_{i}"]["channel"]) for i in (0, 1)] == [("5e1", 0), ("007", 1)]
    assert (rows["talk_0"]["words"], rows["talk_0"]["start"], rows["talk_0"]["end"]) == (["None"], 0.85, 2.05)
    assert "starts" not in rows["talk_0"]
    assert {name for name, row in rows.items() if row.get("reason")} == {"talk_3", "unrecorded", "unsure"}


def test_a_sample_is_fixed_and_accounts_for_the_rest(tmp_path):
    write_word_table(tmp_path, synthetic_words(100))
    small, large = (
        {
            row["id"]
            for row in utterances_of(format="word_table", path=tmp_path / "words.tsv", max_sentences=n)
            if not row.get("reason")
        }
        for n in (10, 40)
    )
    assert (len(small), len(large), small < large) == (10, 40, True)


def test_an_edit_changes_only_its_own_shard_and_part(tmp_path):
    def digests(sentences):
        write_word_table(tmp_path, sentences)
        reading = corpus_for(format="word_table", path=tmp_path / "words.tsv", shards=4).reading
        index = write_listing("c", reading, {}, tmp_path / str(sentences[50]["ends"]))
        return {(shard, *item) for shard, parts in enumerate(index.shards) for item in parts.items()}

    sentences = synthetic_words(100)
    before = digests(sentences)
    sentences[50]["ends"][0] -= 0.01
    assert sorted(part for _, part, _ in digests(sentences) - before) == ["all", "file", "sound", "timings"]


def test_a_rare_sp_is_a_cut_off_word_and_not_silence(tmp_path):
    sentences = synthetic_words(300)
    sentences[0]["words"][0] = "sp"
    write_word_table(tmp_path, sentences)
    assert utterances_of(format="word_table", path=tmp_path / "words.tsv")[0]["words"] == sentences[0]["words"]
