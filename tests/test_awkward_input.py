"""Input as people really have it: through every reader, past the limits, and at random."""

import csv
import gzip
import json
import math
import resource
import subprocess
import sys
import unicodedata
from contextlib import suppress

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from projects import corpus_for, synthetic_words, utterances_of, write_word_table
from skeleton import write_candor

from prosyntax.align.intervals import Alignment, read_alignment
from prosyntax.align.timings import time_words
from prosyntax.config.files import read_config_file
from prosyntax.config.limits import MAX_TABLE_BYTES
from prosyntax.corpora.imported import Imported
from prosyntax.errors import InputError, Unusable
from prosyntax.files.keyed import read_keyed_lines
from prosyntax.files.numbers import number, numbers
from prosyntax.files.spreadsheets import cell_text
from prosyntax.files.textgrids import Interval
from prosyntax.language.celex import read_celex
from prosyntax.language.sentences import split_utterances
from prosyntax.language.tokens import parser_tokens, spoken_form
from prosyntax.prosody.events.label_files import label_source
from prosyntax.syntax.trees import linearise

TYPED = "\u201cMr. Lee\u2019s boys\u2019 (None) got \u2019em\u2014forty-two, [laughter] 3 cafe\u0301s.\u201d"
WORDS = ['"Mr.', "Lee's", "boys'", "(None)", "got", "'em--", "forty-two,", "3", 'cafés."']
TREE = "(ROOT (S (NN It) (NN rained)))"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def as_audio(folder, texts, suffix=".wav", kind="audio", speaker="ann"):
    for name, text in texts.items():
        write(folder / speaker / f"{name}{suffix}", "")
        write(folder / speaker / f"{name}.txt", f"\ufeff{text}\r\n")
    return {"format": kind, "path": folder} | ({"speaker": speaker} if kind in ("audio", "textgrid") else {})


def as_textgrid(folder, texts):
    return as_audio(folder, texts, ".TextGrid", "textgrid") | {"transcripts": folder}


def as_burnc(folder, texts):
    return as_audio(folder, texts, ".sph", "burnc", "f1a")


def as_timit(folder, texts):
    as_audio(folder, texts, speaker="fcjf0")
    return as_audio(folder, {name: f"0 100 {text}" for name, text in texts.items()}, ".phn", "timit", "fcjf0")


def as_libritts(folder, texts):
    for name, text in texts.items():
        write(folder / "1" / "2" / f"1_2_{name}.wav", "")
        write(folder / "1" / "2" / f"1_2_{name}.normalized.txt", text)
    return {"format": "libritts", "path": folder}


def as_candor(folder, texts):
    for name, text in texts.items():
        write_candor(folder, name, [(0, 1, 2, text)]).touch()
    return {"format": "candor", "path": folder}


def as_word_table(folder, texts):
    folder.mkdir()
    with open(folder / "words.csv", "w", newline="", encoding="utf-8") as file:
        rows = [
            (n, "ann", w, i, i + 1)
            for n, t in texts.items()
            for i, w in enumerate(t.replace("\u2014", "\u2014 ").split(" "))
        ]
        csv.writer(file).writerows([("sentence_id", "speaker", "word", "start", "end"), *rows])
    return {"format": "word_table", "path": folder / "words.csv"}


READERS = [as_audio, as_textgrid, as_burnc, as_timit, as_libritts, as_candor, as_word_table]


@pytest.mark.parametrize("save", READERS)
def test_typed_text_odd_paths_and_one_empty_file_through_every_reader(tmp_path, save):
    rows = utterances_of(**save(tmp_path / "my corpus é $(x)", {"007": TYPED, "empty": ""}))
    (kept,), (lost,) = ([row for row in rows if ("reason" in row) == side] for side in (False, True))
    assert ("007" in kept["id"], kept["words"], lost["reason"]) == (True, WORDS, "the transcript has no words")


@pytest.mark.parametrize("save", READERS)
def test_nothing_usable_stops_every_reader_with_the_path(tmp_path, save):
    with pytest.raises(InputError, match=f"No usable .* in {tmp_path}/corpus"):
        utterances_of(**save(tmp_path / "corpus", {"empty": ""}))


def test_the_aligner_and_the_parser_agree_on_typed_text():
    labels = [part for word in WORDS for part in spoken_form(word)]
    assert " ".join(labels) == "mister lee's boys none got em forty two three cafes"
    alignment = Alignment([Interval(at, at + 1, label) for at, label in enumerate(labels)], [], 11)
    assert time_words({"id": "u", "words": WORDS}, alignment)["starts"] == [0, 1, 2, 3, 4, 5, 6, 8, 9]
    leaves = [{"(": "-LRB-", ")": "-RRB-"}.get(token, token) for token in parser_tokens(WORDS)]
    assert sum(linearise(f"(S {' '.join(f'(X {leaf})' for leaf in leaves)})", WORDS).advance) == len(WORDS)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", '007 He said, "no".\n8 None\n'),
        ("a.tsv", '\ufeffid\ttext\r\n\r\n007\t"He said, ""no""."\r\n8\tNone\r\n'),
        ("a.csv", '007|raw|He said, "no".\n8|raw|None\n'),
        ("a.csv", 'ID,Text\n"007","He said, ""no""."\n8,None\n,\n'),
        ("a.csv", '"","id","text"\n"1","007","He said, ""no""."\n"2","8","None"\n'),
        ("a.csv", '007.wav;"He said, ""no""."\r8.WAV;None\r'),
        ("a.csv", '007|He said, "no".|\n8|None|\n'),
        ("a.csv", '007;"He said, ""no"".";\n8;None;\n'),
        ("a.csv", 'My list\nText,Speaker,File,\n"He said, ""no"".",ann,007.wav,\nNone,bob,8.wav,\n'),
        ("a.tsv", 'id\ttext\tspeaker\n007\tHe said, "no".\tann\n8\tNone\tbob\n'),
        ("a.tsv", '"007"\t"He said, \\"no\\"."\n"8"\t"None"\n'),
        ("a.txt", '"id"\t"text"\n"1"\t"007"\t"He said, \\"no\\"."\n"2"\t"8"\t"None"\n'),
    ],
)
def test_a_list_of_transcripts_however_it_is_saved(tmp_path, name, text):
    assert read_keyed_lines(write(tmp_path / name, text)).items() >= {"007": 'He said, "no".', "8": "None"}.items()


@given(
    st.lists(
        st.lists(st.sampled_from(["so", "Yes,", '"no', 'go"', "\n", "\r\n", "\n\n", " "]), max_size=6), max_size=4
    ),
    st.sampled_from("\t|,;"),
    st.sampled_from([None, ("id", "text"), ("text", "id"), ("speaker", "text", "id", "")]),
)
def test_the_words_of_quoted_cells_come_back_from_any_list(tmp_path_factory, texts, delimiter, header):
    texts = {f"s{at}": "".join(["A", *pieces, "end."]) for at, pieces in enumerate(texts)}
    with open(path := tmp_path_factory.getbasetemp() / "list.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, header or ("id", "text"), delimiter=delimiter)
        if header:
            writer.writeheader()
        writer.writerows({"id": name, "text": text} for name, text in texts.items())
    assert {name: text.split() for name, text in read_keyed_lines(path).items()} == {
        name: text.split() for name, text in texts.items()
    }


def test_a_quotation_that_runs_over_two_entries_does_not_join_them(tmp_path):
    texts = read_keyed_lines(write(tmp_path / "a.csv", '1|"It rained\n2|all day."\n'))
    assert texts == {"1": '"It rained', "2": 'all day."'}


@pytest.mark.parametrize(
    ("text", "message"),
    [("1,Yes, indeed\n2,No\n", "quotes around"), ('1,"Yes\n2,No\n', "not closed"), ("1|Yes\n1|No\n", "two different")],
)
def test_an_ambiguous_list_names_the_cause(tmp_path, text, message):
    with pytest.raises(Unusable, match=message):
        read_keyed_lines(write(tmp_path / "a.csv", text))


@pytest.mark.parametrize(
    "text",
    [
        f"é1\t{TREE}\n",
        f"\ufeffsentence_id\ttree\r\né1\t{TREE}\r\n",
        f'id,tree\n"é1","{TREE}"\n',
        f"tree\tid\n{TREE}\té1\n",
        f"é1|{TREE}|\n",
        'id,tree\né1,"(ROOT\n  (S (NN It)\n  (NN rained)))"\n',
        "é1\t(ROOT\n\t(S\n\t\t(NN It)\n\t\t(NN rained)\n\t)\n)\n",
        "é1\n( (S (NN It)\n  (NN rained)) )\n",
        unicodedata.normalize("NFD", f"é1\t{TREE}"),
    ],
)
def test_trees_however_they_are_saved(tmp_path, text):
    corpus = as_audio(tmp_path / "c", {unicodedata.normalize("NFD", "é1"): "It rained."})
    (row,) = utterances_of(**corpus, trees=write(tmp_path / f"trees.{'csv' if ',' in text else 'txt'}", text))
    assert linearise(row["tree"], row["words"]) == linearise(TREE, row["words"])


def test_trees_without_ids_are_never_paired_by_order(tmp_path):
    with pytest.raises(InputError, match="needs its sentence's id"):
        utterances_of(**as_audio(tmp_path / "c", {"1": "It rained."}), trees=write(tmp_path / "trees.txt", TREE))


@pytest.mark.parametrize(
    "text",
    [
        'turn_id,speaker,start,stop,utterance\n0,007,1.5,2.5,"None,\n""null"""\n',
        'sep=;\r\nTurn_ID;Speaker;Start;Stop;Utterance;\r\n\r\n0;007;1,5;2,5;"None, ""null""";\r\n',
        '\ufeffutterance\tstop\tstart\tspeaker\tturn_id\nNone, "null"\t2.5\t1.5\t007\t0\n',
        'turn_id\tspeaker\tstart\tstop\tutterance\n0\t007\t1.5\t2.5\t"None,\n""null"""\n',
    ],
)
def test_candors_table_however_it_is_saved(tmp_path, text):
    write_candor(tmp_path, "talk", []).touch()
    write(tmp_path / "talk" / "transcription" / "transcript_audiophile.csv", text)
    (row,) = utterances_of(format="candor", path=tmp_path)
    assert (row["speaker"], row["words"], row["start"], row["end"]) == ("007", ["None,", '"null"'], 1.35, 2.65)


def test_imported_scores_from_a_spreadsheet(tmp_path):
    text = "Scores\nSentence ID;Fold;None;Text + Pause\n007;0;1,5;2\nNA;1;3;4\n;;;\n"
    imported = Imported(str(write(tmp_path / "scores.csv", text)))
    assert imported.surprisal("text+pause").to_pydict() == {
        "sentence_id": ["007", "NA"],
        "fold": [0, 1],
        "nats": [2, 4],
    }


def test_a_word_tables_bad_rows_cost_only_their_own_sentence(tmp_path):
    rows = [
        "1,a,r,Go,0,1,\u22120.5",
        "1,a,r,!,,,",
        "2,a,r,<unk>,2,3,1",
        "3,a,r,so,0:04,5,1",
        "4,a,r,x,6,7,1",
        "4,b,r,y,7,8,1",
    ]
    path = write(tmp_path / "words.csv", "\n".join(["sentence_id,speaker,recording,word,start,end,pitch", *rows]))
    good, *bad = utterances_of(format="word_table", path=path)
    assert (good["words"], good["end"], good["own_features"]) == (["Go !"], 2, [("pitch", [-0.5])])
    assert [row["reason"][:31] for row in bad] == [
        "a mark stands where a word shou",
        "its start is not a number: 0:04",
        "its rows must name one speaker ",
    ]


def test_speech_that_the_transcriber_missed_leaves_its_sentence_out():
    utterance = {"id": "u", "words": ["We", "[inaudible", "00:12]", "it.", "Yes."], "is_sentence": None, "reason": None}
    rows = split_utterances([utterance], True, corpus_for(format="audio", path=".").settings.filters)
    assert [row["reason"] for row in rows] == ["the transcript lacks some of the speech: inaudible", None]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_configuration_from_a_windows_editor_with_lists_typed_bare(project, encoding):
    text = "conditions: pause + duration\r\nstructures: full, pos\r\nfolds: 2\r\n"
    (project.folder / "config.yaml").write_bytes(text.encode(encoding))
    if encoding == "utf-16":
        assert read_config_file(project.folder / "config.yaml")["folds"] == 2
    else:
        assert "surprisal/synthetic/compact/pos/pause+duration.parquet" in project.pending()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("folds: 2\nseed: 1\nfolds: 3\n", "line 3: `folds` is given twice"),
        ("align:\n\trecipe: x\n", "indented with tabs"),
        ("corpora:\n  folds: 2\n", "`corpora.folds` needs keys indented under it"),
    ],
)
def test_a_mistyped_configuration_names_the_cause(project, text, message):
    (project.folder / "config.yaml").write_text(text)
    for done in (project.prosyntax("run", "--dry-run", fails=True), project.prosyntax("doctor", fails=True)):
        assert message in done.stderr
        assert "Traceback" not in done.stderr


def test_hostile_ids_and_paths_stay_text_in_commands_and_spreadsheets(project):
    sentences, folder = synthetic_words(80), project.folder / 'it\'s "$(touch ran)" `touch ran` {x} 100%_'
    ids = ["=SUM(A1)", "@x", "<script>$(touch ran)", "-2+3"]
    for sentence, name in zip(sentences, ids, strict=False):
        sentence |= {"id": name, "tree": "(X (X other))"}
    folder.mkdir()
    write_word_table(folder, sentences)
    corpus = {"format": "word_table", "path": str(folder / "words.tsv"), "trees": str(folder / "trees.tsv")}
    project.configure(
        corpora={"talk": corpus}, celex=str(write(project.folder / "'$(touch ran)'.txt", "Head\\SylCnt\nthe\\1\n"))
    )
    project.run("results/corpora/talk/excluded.csv")
    with open(project.results / "corpora" / "talk" / "excluded.csv", newline="") as file:
        assert {row["id"] for row in csv.DictReader(file)} == {"'=SUM(A1)", "'@x", "<script>$(touch ran)", "'-2+3"}
    assert not list(project.folder.rglob("ran"))


PAST_THE_LIMITS = """
import json, sys
from prosyntax.corpora.inventory import Reading, read_utterances
from prosyntax.corpora.registry import FORMATS
from prosyntax.errors import InputError, Unusable
from prosyntax.syntax.trees import linearise
from prosyntax.language.sentences import Filters, split_utterances
from prosyntax.language.words import spoken_words

filters = Filters(min_words=1, max_words=None, drop_fragments=False)
for corpus in json.loads(sys.argv[1]):
    try:
        read_utterances(Reading(FORMATS[corpus.pop("format")](**corpus)))
    except InputError as error:
        print(error)
for text in ("word " * 500_000, "a" + "." * 500_000 + "b c", "a" + " ," * 500_000):
    utterance = {"id": "u", "words": spoken_words(text), "is_sentence": None, "reason": None}
    print(next(split_utterances([utterance], True, filters))["reason"])
for tree in ("(X " * 20_000, "(X (X a))" * 500_000, "(" + " " * 90_000):
    try:
        linearise(tree, ["a"])
    except Unusable as error:
        print(error)
"""


def test_input_past_a_limit_is_refused_under_a_cap_on_memory_and_cpu_time(tmp_path):
    with open(table := tmp_path / "words.tsv", "w") as file:
        file.truncate(MAX_TABLE_BYTES + 1)
    (tmp_path / "bomb.tsv.gz").write_bytes(gzip.compress(b"a" * 2**26) * (MAX_TABLE_BYTES // 2**26 + 1))
    audio = as_audio(tmp_path / "audio", {"1": ""})
    with open(tmp_path / "audio" / "ann" / "1.txt", "w") as file:
        file.truncate(2**28)
    corpora = [{"format": "word_table", "path": path} for path in (table, tmp_path / "bomb.tsv.gz")] + [audio]
    described = json.dumps(corpora, default=str)

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    done = subprocess.run(
        [sys.executable, "-c", PAST_THE_LIMITS, described], preexec_fn=cap, capture_output=True, text=True
    )
    causes = ["larger than 4,096 MB"] * 2 + ["larger than 200 MB", "more than 400 words"] + ["1,000 characters"] * 2
    causes += ["200 or more phrases deep", "longer than 100,000 characters", "never closed"]
    assert [cause in line for cause, line in zip(causes, done.stdout.splitlines(), strict=False)] == [True] * 9, done


PIECES = [
    "\t",
    ",",
    ";",
    "|",
    "\n",
    "\r",
    '"',
    " ",
    "#",
    "\\",
    "(",
    ")",
    "0",
    "1.5",
    "2",
    "-1",
    "1e999",
    "nan",
    "a",
    "é",
    "sp",
]
PIECES += ["<unk>", "H*", "\0", "\ufeff", "1\ta\tcat\t0\t1\n", "1\ta\t,\t\t\n"]
HEADS = ["", "sentence_id\tspeaker\tword\tstart\tend\tx\n", "sentence_id,speaker,word,start,end,recording\n"]
HEADS += [
    "id\tword\tprominence\tword_index\tbreak_index\n",
    "Head\\StrsPat\n",
    "sentence_id\tfold\tnone\tdepth\tspeaker\n",
]


@given(st.sampled_from(HEADS), st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_file_is_read_or_refused_with_a_reason_by_each_of_our_parsers(tmp_path_factory, head, body):
    folder = tmp_path_factory.getbasetemp() / "fuzzed"
    path, *_ = (write(folder / name, head + body) for name in ("a.csv", "1.lab", "1.phn", "1.wrd", "1.ton", "1.brk"))
    parsers = [
        lambda: [row["id"] for row in utterances_of(format="word_table", path=path)],
        lambda: read_keyed_lines(path),
        lambda: read_keyed_lines(path, trees=True),
        lambda: read_alignment(folder / "1.lab").words,
        lambda: read_alignment(folder / "1.phn").words,
        lambda: label_source(str(path), None)("1") or [],
        lambda: label_source(str(folder), None)("1") or [],
        lambda: read_celex(path),
        lambda: Imported(str(path)).covariates(),
        lambda: read_config_file(path),
    ]
    for parse in parsers:
        with suppress(InputError, Unusable):
            assert len(parse()) <= len(head + body)


@given(st.text("01.,e-+ nNaA\u2212_inf", max_size=6).map(str.strip))
def test_a_cell_and_a_column_give_the_same_number(cell):
    (value,), (refused,) = numbers(pa.chunked_array([[cell]]))
    try:
        alone = number(cell)
        assert (refused, alone == value or (math.isnan(alone) and math.isnan(value))) == (False, True)
    except Unusable:
        assert refused


@given(st.text())
def test_no_text_becomes_a_formula(text):
    cell = cell_text(text)
    assert cell[:1] not in tuple("=+@\t\r")
    assert cell[:1] != "-" or not cell.strip("-0123456789.%!")
