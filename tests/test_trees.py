from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import sentences, trees_over

from prosyntax.errors import Unusable
from prosyntax.language.tokens import parser_tokens
from prosyntax.syntax.parser import parse_sentences
from prosyntax.syntax.structures import STRUCTURES
from prosyntax.syntax.trees import linearise, tree_depth


def written(structure, tree, text):
    return STRUCTURES[structure].render(STRUCTURES[structure].reduce(linearise(tree, text.split())).symbols)


@pytest.mark.parametrize(
    ("structure", "expected"),
    [
        ("full", "(ROOT (S (NP PRP) (VP VBZ (NP DT NN))))"),
        ("brackets", "((()(())))"),
        ("boundaries", "(((_)(_(_ _))))"),
        ("pos", "PRP VBZ DT NN"),
    ],
)
def test_each_structure_of_one_sentence(structure, expected):
    tree = "(ROOT (S (NP (PRP She)) (VP (VBZ eats) (NP (DT the) (NN cake))) (. .)))"
    assert written(structure, tree, "She eats the cake.") == expected


def test_traces_function_tags_and_emptied_phrases_go():
    tree = "( (S (NP-SBJ-1 (-NONE- *))\n (PRN (-LRB- -LRB-) (, ,)) (VP=2 (VB Do) (RB n't) (. uh))) )"
    assert written("full", tree, "Don't uh") == "(ROOT (S (VP VB RB .)))"
    assert written("boundaries", tree, "Don't uh") == "(((_ + _)))"


@pytest.mark.parametrize(
    "tree",
    [
        r"( (S (EDITED (RM (-DFL- \[)) (NP (PRP I)) (IP (-DFL- \+))) (NP (PRP I)) (RS (-DFL- \])) (VB go)"
        " (-DFL- E_S)))",
        "( (CODE (SYM SpeakerA1) (. .)) (S (EDITED (NP (PRP I))) (NP (PRP I)) (VB go) (-DFL- N_S)))",
        "( (S (CODE <P_12>) (EDITED (NP (PRP I))) (C 0) (NP *T*-1) (NP (PRP I)) (NP *con*) (VB go)) (ID TALK,1.2))",
        "(S (EDITED (NP (PRP I))) (X -LSB-laughter-RSB-) (NP (PRP I)) (X {NS}) (VB go))",
    ],
)
def test_marks_that_were_never_spoken_go_and_a_disfluency_stays(tree):
    assert written("full", tree, "I I go") == "(ROOT (S (EDITED (NP PRP)) (NP PRP) VB))"


@pytest.mark.parametrize("text", ["a cat", "the", "the cat sat", "thec at", "cat the"])
def test_a_tree_of_other_words_is_refused(text):
    with pytest.raises(Unusable, match="do not match"):
        linearise("(NP (DT the) (NN cat))", text.split())


@pytest.mark.parametrize("tree", ["(NP (NN a)", "(NP (NN a)))", "(NP a b)", "(X " * 500 + "(NN a)" + ")" * 500, ""])
def test_a_malformed_or_too_deep_tree_is_refused(tree):
    with pytest.raises(Unusable):
        linearise(tree, ["a"])


@given(st.data(), sentences)
def test_every_structure_is_balanced_and_begins_each_word_once(data, words):
    full = linearise(data.draw(trees_over(parser_tokens(words))), words)
    for structure in STRUCTURES.values():
        symbols, advance = structure.reduce(full)
        assert sum(advance) == len(words)
        assert sum(s[0] == "(" for s in symbols) == symbols.count(")") >= tree_depth(symbols) >= 1


@given(st.text("() NPa-=\n", max_size=30))
def test_any_text_gives_a_tree_or_a_reason(text):
    with suppress(Unusable):
        assert sum(linearise(text, ["a"]).advance) == 1


def test_a_word_keeps_its_leaves_whatever_the_tokens():
    words = ["Uh-huh,", "J.", "Lee's", "co-worker's", "well-known", "U.S.'s"]
    tree = f"(S {' '.join(f'(X {token})' for token in parser_tokens(words))})"
    assert linearise(tree, words).advance[2:-2] == [1, 1, 1, 0, 1, 0, 1, 0, 1, 0]


def test_one_stuck_sentence_does_not_fail_the_others():
    def parser(batch):
        if ["stuck"] in batch:
            raise RuntimeError("went infinite")
        return [f"(X (NN {tokens[0]}))" for tokens in batch]

    sentences = [{"sentence_id": word, "words": [word], "reason": None} for word in ["a", "b", "stuck", "c", "d"]]
    rows = list(parse_sentences(sentences, lambda: parser))
    assert [row.get("tree") for row in rows] == ["(X (NN a))", "(X (NN b))", None, "(X (NN c))", "(X (NN d))"]
    assert "went infinite" in rows[2]["reason"]
