"""Each feature's mean at each boundary, against what the grammars plant. The data are synthetic."""

import shutil
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from projects import DEFAULTS
from strategies import trees_over
from test_dependencies import CAKE, MARKET, tree_of

from prosyntax.analysis.boundaries import boundaries, boundary_categories
from prosyntax.analysis.design import Design
from prosyntax.analysis.study import Study
from prosyntax.corpora.grammars import N_BINS, derivations, emissions
from prosyntax.corpora.synthetic import Synthetic
from prosyntax.dataset.structures import structure_table
from prosyntax.estimators.targets import targets_of
from prosyntax.files import layout
from prosyntax.files.schemas import Joined
from prosyntax.files.tables import from_rows, read_table, write_table
from prosyntax.prosody.feature import feature_table
from prosyntax.prosody.registry import FEATURES
from prosyntax.provenance.explain import explain
from prosyntax.provenance.results import Results
from prosyntax.provenance.verify import verify
from prosyntax.syntax.trees import linearise


def kept(sentences):
    rows = [{"sentence_id": str(n)} | s | linearise(s["tree"], s["words"])._asdict() for n, s in enumerate(sentences)]
    return from_rows([row | {"syllables": [1] * len(row["words"])} for row in rows], Joined)


def categories(*trees):
    """Each word's strength and kind, from trees with their words."""
    targets = targets_of(structure_table(lambda full: full, kept([{"tree": t, "words": w.split()} for t, w in trees])))
    found = [
        [names[code] if code >= 0 else "" for code in codes] for codes, names in boundary_categories(targets).values()
    ]
    return [" ".join(pair).strip() for pair in zip(*found, strict=True)]


def test_a_phrase_that_ends_inside_a_word_does_not_count():
    tree = "(S (NP (PRP She)) (VP (VBZ 's) (PP (IN in) (NP (NN town))) (ADVP (RB now))))"
    assert categories((tree, "She's in town now")) == ["0", "0", "2 PP", "end"]


def test_a_word_without_dependents_is_no_phrase():
    assert categories((tree_of(CAKE), "she eats the cake"), (tree_of(MARKET), "va au marché")) == [
        *["0", "0", "0", "end"],
        *["0", "0", "end"],
    ]
    lifted = "of/ADP/2/case it/PRON/7/nmod the/DET/4/det cat/NOUN/5/nsubj ate/VERB/0/root a/DET/7/det bit/NOUN/5/obj"
    assert categories((tree_of(lifted), "of it the cat ate a bit")) == ["0", "1 nmod", "0", "1 nsubj", "0", "0", "end"]


@given(st.lists(st.integers(1, 7).flatmap(lambda n: trees_over(["w"] * n)), min_size=1, max_size=3))
def test_the_categories_are_those_that_a_stack_finds(trees):
    pairs, expected = [(tree, "w " * tree.count(" w)")) for tree in trees], []
    for tree, words in pairs:
        stack, ended = [], []
        for symbol in linearise(tree, words.split()).symbols:
            if symbol == ")":
                ended[-1].append(stack.pop())
            elif symbol[0] == "(":
                stack.append(symbol[1:])
            else:
                ended.append([])
        expected += [f"{len(own) if len(own) < 4 else '4+'} {own[-1]}" if own else "0" for own in ended[:-1]] + ["end"]
    assert categories(*pairs) == expected


def table_of(root, sentences, speakers):
    """The table of a corpus that no estimator has seen."""
    table = kept(sentences)
    lengths, ids = [len(s["words"]) for s in sentences], table["sentence_id"]
    files = {
        layout.COVARIATES: pa.table({"sentence_id": ids, "group": speakers, "fold": speakers % 2, "n_words": lengths}),
        layout.STRUCTURE.replace("{structure}", "full"): structure_table(lambda full: full, table),
    }
    for name in ("pause", "duration"):
        files[layout.FEATURE.replace("{feature}", name)] = feature_table(name, FEATURES[name], table)
    for file, content in files.items():
        (path := layout.within(root, file.format(corpus="c"))).parent.mkdir(parents=True, exist_ok=True)
        write_table(content, path)
    corpus = {"style": None, "synthetic": True, "imported": False, "automatic_trees": False, "runs": []}
    design = Design(
        format=2, seed=0, corpora={"c": corpus}, features={"c": ["pause", "duration"]}, **DEFAULTS["analysis"]
    )
    rows = boundaries.compute(Study(design, root))
    return {(row["feature"], row["category"]): row for row in rows if row["by"] == "strength"}


def planted(grammar, effect, feature):
    """The exact mean in ms, from the grammar's own states. They count up to three closings."""
    in_state, sums = emissions(effect)[feature] @ (10 * np.arange(N_BINS)), defaultdict(lambda: np.zeros(2))
    for tree in derivations(grammar):
        for category, state in zip([*(str(s % 4) for s in tree.states[:-1]), "end"], tree.states, strict=True):
            sums[category] += tree.probability * np.array([in_state[state], 1])
    return {category: total / weight for category, (total, weight) in sums.items()}


@pytest.mark.parametrize(("grammar", "effect"), [("attachment", 1), ("embedding", 2), ("coordination", 0)])
def test_the_planted_means_are_found(tmp_path, grammar, effect):
    sentences = list(Synthetic.model_construct(grammar=grammar, sentences=3000, effect=effect, seed=5).read())
    found = table_of(tmp_path, sentences, np.arange(3000) % 40)
    truths = {feature: planted(grammar, effect, feature) for feature in ("pause", "duration")}
    del truths["pause"]["end"]
    in_grammar = {key: key[1].replace("4+", "3") for key in found}
    assert {(key[0], own) for key, own in in_grammar.items()} == {(name, c) for name in truths for c in truths[name]}
    for key, row in found.items():
        truth = truths[key[0]][in_grammar[key]]
        assert row["mean"] == pytest.approx(truth, abs=0.8 * (row["ci_high"] - row["ci_low"])), key


def test_the_interval_is_over_speakers(tmp_path):
    sentences, speakers = list(Synthetic.model_construct(sentences=1200, seed=1).read()), np.arange(1200) % 12
    for sentence, tempo in zip(sentences, np.linspace(1, 2, 12)[speakers], strict=True):
        sentence |= {name: [tempo * time for time in sentence[name]] for name in ("starts", "ends")}
    row = table_of(tmp_path, sentences, speakers)["duration", "0"]
    spread = planted("attachment", 1, "duration")["0"] * np.linspace(1, 2, 12).std(ddof=1)
    assert (row["ci_high"] - row["ci_low"]) / 2 == pytest.approx(2.2 * spread / 12**0.5, rel=0.15)


def test_a_mean_leads_back_to_its_feature_and_is_recomputed(finished, tmp_path):
    root = shutil.copytree(finished.results, tmp_path / "results")
    explained = explain(Results(root), "boundaries", {"by": "strength", "category": "1"})
    scripts = {job["script"] for job in explained["jobs"]}
    assert {"feature", "structure"} <= scripts
    assert not {"train", "reverse"} & scripts
    table = read_table(path := root / "corpora" / "talk" / "features" / "duration.parquet")
    doubled = [[2 * value for value in values] for values in table["ms:duration"].to_pylist()]
    write_table(table.set_column(1, "ms:duration", [doubled]), path)
    assert any("by=strength category=1: mean is" in problem for problem in verify(Results(root))[1])
