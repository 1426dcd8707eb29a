"""Dependency trees as brackets, and CoNLL-U as a corpus and as `trees`."""

import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from projects import REPOSITORY, corpus_for, utterances_of
from servers import serving
from test_downloads import archive
from treebanks import block, ms, rows, treebank

from prosyntax.config.files import read_config_file
from prosyntax.corpora.conllu_files import Block
from prosyntax.errors import InputError, Unusable
from prosyntax.files.schemas import Joined
from prosyntax.files.tables import from_rows, read_rows
from prosyntax.prosody.events.text import text_words
from prosyntax.report.examples.tiers import terminals_by_word
from prosyntax.syntax.dependencies import Token, Word, as_brackets
from prosyntax.syntax.structures import STRUCTURES
from prosyntax.syntax.trees import linearise

CAKE = "she/PRON/2/nsubj eats/VERB/0/root the/DET/4/det cake/NOUN/2/obj ./PUNCT/2/punct"
MARKET = "va/VERB/0/root 2-3/au à/ADP/4/case le/DET/4/det marché/NOUN/1/obl:arg"


def tree_of(text):
    return as_brackets(Block({}, rows(text).split("\n")).tokens()[0])


def written(text, words, structure="full"):
    return STRUCTURES[structure].render(STRUCTURES[structure].reduce(linearise(tree_of(text), words.split())).symbols)


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        (CAKE, "She eats the cake.", "(ROOT (root (nsubj PRON) VERB (obj (det DET) NOUN)))"),
        (MARKET, "va au marché", "(ROOT (root VERB (obl:arg (case ADP) (det DET) NOUN)))"),
        (
            "en/PRON/3/nmod voit/VERB/0/root un/NUM/2/obj",
            "en voit un",
            "(ROOT (root (nmod^ PRON) VERB (obj NUM)))",
        ),
        (
            "#/PUNCT/2/punct go/VERB/0/root |c/PUNCT/2/punct sp/PUNCT/2/punct [laughter]/X/2/dep come/VERB/3/conj",
            "go come",
            "(ROOT (root VERB (conj VERB)))",
        ),
        ("so/PUNCT/2/punct be-it/A-B/0/root", "so be-it", "(ROOT (root (dep X) A_B))"),
    ],
)
def test_a_dependency_tree_as_brackets(text, words, expected):
    assert written(text, words) == expected


def test_a_multiword_token_is_one_spoken_word_in_structures_and_drawings():
    assert written(MARKET, "va au marché", "boundaries") == "((_((_)(+)_)))"
    assert written(MARKET, "va au marché", "pos") == "VERB ADP DET NOUN"
    drawn = terminals_by_word(*linearise(tree_of(MARKET), ["va", "au", "marché"]))
    assert [[terminal.tag for terminal in word] for word in drawn] == [["VERB"], ["ADP", "DET"], ["NOUN"]]


def test_a_contraction_may_be_one_word_or_two():
    text = "1-2/don't do/AUX/3/aux n't/PART/3/advmod go/VERB/0/root"
    assert [sum(linearise(tree_of(text), words.split()).advance) for words in ("don't go", "do n't go")] == [2, 3]


@st.composite
def heads(draw):
    order = draw(st.permutations(range(1, draw(st.integers(1, 12)) + 1)))
    found = {word: draw(st.sampled_from(order[:at] or [0])) for at, word in enumerate(order)}
    return [found[word] for word in sorted(found)]


def ancestors(heads, word):
    return [] if not word else [heads[word - 1], *ancestors(heads, heads[word - 1])]


@given(heads())
def test_brackets_give_back_each_head_or_say_that_it_was_lifted(heads):
    tokens = [Token("w", [Word("w", str(n), head, f"r{n}")]) for n, head in enumerate(heads, start=1)]
    symbols = linearise(as_brackets(tokens), ["w"] * len(heads)).symbols
    stack, lifted = [0], 0
    for symbol in symbols[1:-1]:
        if symbol == ")":
            stack.pop()
        elif symbol[0] == "(":
            word = int(symbol.strip("(r^"))
            assert stack[-1] in (ancestors(heads, word)[1:] if symbol[-1] == "^" else [heads[word - 1]])
            stack.append(word)
            lifted += symbol[-1] == "^"
        else:
            assert int(symbol) == stack[-1]
    arcs = [sorted(arc) for arc in enumerate(heads, start=1)]
    assert bool(lifted) == any(a < c < b < d for a, b in arcs for c, d in arcs)
    assert [int(symbol) for symbol in symbols if symbol.isdigit()] == list(range(1, len(heads) + 1))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a/X/2/dep b/X/1/dep", "circle"),
        ("a/X/0/root b/X/7/dep", "not in the sentence"),
        ("a/X/_/_", "no head"),
        ("1-2/du de/ADP/0/root", "lacks some of its words"),
    ],
)
def test_a_broken_tree_says_why(text, reason):
    with pytest.raises(Unusable, match=reason):
        tree_of(text)


def test_the_predictor_of_events_knows_universal_tags():
    words = ["she", "eats", "the", "cake"]
    row = {"sentence_id": "s", "utterance": "s", "recording": "s", "first_word": 0, "words": words}
    row |= linearise(tree_of(CAKE), words)._asdict() | {"syllables": [1] * 4, "starts": [0, 1, 2, 3]}
    found = text_words(from_rows([row], Joined), [])
    assert found.rules["accent", "content words"].tolist() == [False, True, False, True]
    assert found.cues["text:joined_by"].tolist()[:3] == ["root", "root", "obj"]


def read(tmp_path, text, **options):
    (tmp_path / "talk.conllu").write_bytes(text.encode())
    return utterances_of(format="conllu", path=tmp_path / "talk.conllu", language="fr", **options)


SPOKEN = block(
    "a",
    f"#/PUNCT/2/punct/{ms(0, 90)} dis/VERB/0/root/{ms(90, 400)}|SpaceAfter=No|F0=1,5 -moi/PRON/2/obj/{ms(90, 400)} "
    f",/PUNCT/2/punct/{ms(400, 450)} #/PUNCT/2/punct/{ms(450, 700)} 6-7/du de/ADP/8/case/{ms(700, 750)} "
    f"le/DET/8/det/{ms(750, 820)}|Gloss=the nez/NOUN/2/obl/{ms(820, 1100)}|F0=-2 |c/PUNCT/2/punct",
    text="dis-moi, du nez",
    **{"Planning type": "planned"},
)


def test_words_times_features_and_metadata_of_a_sentence(tmp_path):
    (row,) = read(tmp_path, SPOKEN)
    assert row["words"] == ["dis-moi ,", "du", "nez |"]
    assert (row["starts"], row["ends"]) == ([0.09, 0.7, 0.82], [0.4, 0.82, 1.1])
    assert dict(row["own_features"]) == {"f0": pytest.approx([1.5, math.nan, -2], nan_ok=True)}
    assert dict(row["metadata"]) == {"speaker_id": "ann", "planning_type": "planned"}
    assert (row["speaker"], row["recording"]) == ("ann", "talk")
    assert sum(linearise(row["tree"], row["words"]).advance) == 3


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.rstrip(),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "\t\n").replace("\n\t\n", "\n \n\n"),
        lambda text: text.replace("Align", "WordAlignment"),
        lambda text: text.replace("é", "e\u0301"),
        lambda text: text.replace("\n2\t", "\n1.1\tsyl\t_\t_\t_\t_\t_\t_\t_\t_\n2\t"),
    ],
)
def test_a_file_as_it_may_be_saved_is_read_alike(tmp_path, saved):
    assert read(tmp_path, saved(treebank(5))) == read(tmp_path, treebank(5))


def test_a_role_is_a_speaker_only_within_its_recording(tmp_path):
    found = read(
        tmp_path, treebank(2).replace("speaker_id = p0", "speaker = L1").replace("speaker_id = p1", "speaker = L1")
    )
    assert [row["speaker"] for row in found] == ["r0/L1", "r1/L1"]


def test_one_faulty_sentence_is_left_out_alone(tmp_path):
    faulty = block("x", f"XXX/X/0/root/{ms(0, 90)}") + block("y", f"oui/INTJ/0/root/{ms(0, 90)}|F0=high")
    reasons = [row.get("reason", "").partition(":")[0] for row in read(tmp_path, SPOKEN + faulty + "1 oui\n")]
    assert reasons[:3] == ["", "the transcript lacks some of the speech", "its f0 is not a number"]
    assert "10 columns" in reasons[3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (block("a", CAKE), "has AlignBegin and AlignEnd"),
        (treebank(3).replace("speaker_id", "who"), "names no speakers"),
        (block("a", f"oui/INTJ/0/root/{ms(0.1, 0.4)}"), "milliseconds"),
        ("", "No usable"),
    ],
)
def test_a_treebank_that_cannot_be_used_says_why(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_conllu_gives_the_trees_of_another_format(tmp_path):
    (tmp_path / "trees.conllu").write_text(block("a", MARKET, genre="chat") + block("b", "a/X/1/dep"))
    lines = [f"{name},ann,{word},{at},{at + 1}\n" for name in "ab" for at, word in enumerate(["Va", "au", "marché."])]
    (tmp_path / "words.csv").write_text("".join(["sentence_id,speaker,word,start,end\n", *lines]))
    good, bad = utterances_of(format="word_table", path=tmp_path / "words.csv", trees=tmp_path / "trees.conllu")
    assert (good["tree"], dict(good["metadata"])["genre"]) == (tree_of(MARKET), "chat")
    assert "circle" in bad["reason"]


@pytest.mark.parametrize("name", ["naija", "rhapsodie"])
def test_an_example_needs_no_model_and_takes_a_path(tmp_path, name):
    example = read_config_file(REPOSITORY / "examples" / f"{name}.yaml")["corpora"][name]
    assert (corpus_for(**example).files, len(corpus_for(**example).format.archives)) == ({}, 1)
    assert not corpus_for(**example, path=tmp_path).format.archives


def test_an_example_downloads_its_commit_and_reaches_the_exports(project):
    corpora = read_config_file(REPOSITORY / "examples" / "rhapsodie.yaml")["corpora"]
    commit = corpora["rhapsodie"]["commit"]
    files = ["not-to-release/a.conllu", "not-to-release/older/a.conllu", "train.conllu"]
    content, _ = archive({f"UD_French-Rhapsodie-{commit}/{file}": treebank(60) for file in files})
    target = "results/corpora/rhapsodie/sentences.parquet"
    with serving({f"/UniversalDependencies/UD_French-Rhapsodie/archive/{commit}.tar.gz": content}) as (url, _):
        project.configure(corpora=corpora, downloads={"github": url}, folds=2, structures=["full"])
        project.run(target)
    sentences = read_rows(dict, project.folder / target)
    assert (len(sentences), sentences[1]["sex"], sentences[1]["syllables"]) == (60, "M", [1, 1, 2, 1, 2])
    assert json.loads((project.results / "corpora/rhapsodie/account.json").read_text())["lifted_share"] == 1 / 26
    assert not project.pending(target)
