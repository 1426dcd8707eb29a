"""The reverse estimator on synthetic prosody whose information is known."""

import numpy as np
import pyarrow as pa
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, special, stats

from prosyntax.estimators.reverse import estimator
from prosyntax.estimators.reverse.bins import binned_columns
from prosyntax.estimators.reverse.codes import size_class
from prosyntax.estimators.reverse.density import Density
from prosyntax.estimators.reverse.estimator import Control, estimate
from prosyntax.estimators.reverse.facts import NONE, word_facts
from prosyntax.estimators.targets import targets_of
from prosyntax.syntax.structures import STRUCTURES
from prosyntax.syntax.trees import Linearised

SCHEMA = pa.schema([("symbols", pa.list_(pa.string())), ("advance", pa.list_(pa.int16()))])


@pytest.fixture(autouse=True)
def one_thread():
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


def as_targets(trees):
    return targets_of(pa.Table.from_pylist([tree._asdict() for tree in trees], SCHEMA))


class Corpus:
    """Each word is, by the toss of a coin, `marked` by a phrase of its own; and by another, a noun."""

    def __init__(self, sentences=600, lengths=(3, 9), structure="full", seed=0):
        self.random = np.random.default_rng(seed)
        n_words = self.random.integers(*lengths, sentences)
        self.marked, self.noun = self.random.random((2, n_words.sum())) < 0.5
        words = [
            ["(X", "BN"[int(noun)], ")"] if marked else ["BN"[int(noun)]]
            for marked, noun in zip(self.marked, self.noun, strict=True)
        ]
        trees = []
        for end, count in zip(n_words.cumsum(), n_words, strict=True):
            symbols = ["(ROOT", *(symbol for word in words[end - count : end] for symbol in word), ")"]
            trees.append(STRUCTURES[structure].reduce(Linearised(symbols, [int(s[0] not in "()") for s in symbols])))
        self.targets, self.groups = as_targets(trees), np.arange(sentences) % 30
        self.splits = [(np.flatnonzero(self.groups % 3 != k), np.flatnonzero(self.groups % 3 == k)) for k in range(3)]

    def noise(self):
        return self.random.normal(size=len(self.marked))

    def measure(self, *columns, seed=0, **controls):
        return estimate(self.targets, np.column_stack(columns), controls, self.splits, self.groups, seed)


def coin_information(shift):
    """Between a fair coin and a standard normal that it shifts."""
    entropy = integrate.quad(lambda x: special.entr((stats.norm.pdf(x) + stats.norm.pdf(x - shift)) / 2), -9, 15)[0]
    return entropy - stats.norm.entropy()


def assert_covers(information, truth):
    """The truth is in nats a word, and the words are independent."""
    error = np.hypot(information.nats.std() / np.sqrt(len(information.nats)), information.error.mean())
    assert abs(information.nats.mean() - truth) < 2.5 * error < 0.02 + 0.2 * truth


@pytest.mark.parametrize(("structure", "shift"), [("full", 1.2), ("boundaries", 1.2), ("pos", 0)])
def test_a_planted_effect_is_found_in_the_structures_that_show_it(structure, shift):
    corpus = Corpus(structure=structure)
    assert_covers(corpus.measure(np.exp(1.2 * corpus.marked + corpus.noise()))["length"], coin_information(shift))


def test_position_speaker_and_the_value_before_earn_nothing():
    corpus = Corpus()
    noise = corpus.noise()
    values = noise + 0.6 * np.roll(noise, 1) + np.repeat(corpus.groups % 7 / 4, corpus.targets.n_words)
    values[corpus.targets.word_starts - 1] += 2
    assert_covers(corpus.measure(values)["length"], 0)


@pytest.mark.parametrize("chances", [(0.1, 0.4), (0.01, 0.9)])
def test_pauses_that_are_mostly_zero(chances):
    corpus = Corpus()
    pauses = (corpus.random.random(len(corpus.marked)) < np.take(chances, corpus.marked)) * np.exp(corpus.noise())
    truth = stats.bernoulli.entropy(np.mean(chances)) - stats.bernoulli.entropy(chances).mean()
    assert_covers(corpus.measure(pauses)["length"], truth)


def test_a_change_of_spread_alone_is_found():
    corpus = Corpus()
    mixture = integrate.quad(lambda x: special.entr(stats.norm.pdf(x, scale=[1, 3]).mean()), -30, 30)[0]
    truth = mixture - stats.norm.entropy(scale=[1, 3]).mean()
    assert_covers(corpus.measure(np.where(corpus.marked, 3, 1) * corpus.noise())["length"], truth)


def test_columns_add_up_by_the_chain_rule():
    corpus = Corpus()
    first, second, tag = corpus.marked + corpus.noise(), corpus.marked + corpus.noise(), corpus.noun + corpus.noise()
    assert_covers(corpus.measure(first, second)["length"], coin_information(np.sqrt(2)))
    assert_covers(corpus.measure(first, tag)["length"], 2 * coin_information(1))


@pytest.mark.parametrize("difference", [0, 0.1, 100])
def test_a_copy_of_a_column_or_a_column_of_noise_adds_nothing(difference):
    corpus = Corpus()
    values = corpus.marked + corpus.noise()
    alone, both = corpus.measure(values), corpus.measure(values, values + difference * corpus.noise())
    assert both["length"].nats.mean() == pytest.approx(alone["length"].nats.mean(), abs=0.012)


def test_missing_values_earn_nothing_even_if_the_tree_says_which_are_missing():
    corpus = Corpus()
    found = corpus.measure(np.where(corpus.noun, np.nan, 1.5 * corpus.marked + corpus.noise()))["length"]
    assert_covers(found, coin_information(1.5) / 2)
    assert not np.stack([found.nats, found.held_out, found.error])[:, corpus.noun].any()


def test_pointwise_information_lies_with_the_words_and_adds_up():
    corpus = Corpus(1000)
    marked, noun = corpus.marked, corpus.noun
    values = np.where(noun, 2 * marked - 1, corpus.random.choice([-1, 1], len(noun))) + 0.7 * corpus.noise()
    found = corpus.measure(values)["length"]
    assert found.nats[~noun].mean() == pytest.approx(0, abs=0.03)
    assert found.nats[noun].mean() == pytest.approx(coin_information(2 / 0.7), rel=0.1)


def test_a_control_takes_away_what_it_explains_and_leaves_length_alone():
    corpus = Corpus()
    values = corpus.marked + 1.5 * corpus.noun + corpus.noise()
    number = np.where(corpus.random.random(len(values)) < 0.5, corpus.noun, np.where(corpus.noun, 1, np.nan))
    idle = Control([np.zeros(len(values), int)], [np.full(len(values), np.nan)])
    found = corpus.measure(values, kind=Control([corpus.noun * 7]), number=Control(numbers=[number]), idle=idle)
    assert_covers(found["kind"], coin_information(1))
    assert_covers(found["number"], coin_information(1))
    np.testing.assert_array_equal(found["length"].nats, corpus.measure(values)["length"].nats)
    np.testing.assert_array_equal(found["idle"].nats, found["length"].nats)


def test_a_tag_gets_no_credit_for_guessing_a_rare_word():
    corpus = Corpus()
    types = 2 * (corpus.random.zipf(1.2, len(corpus.noun)) % 5000) + corpus.noun
    values = 2 * corpus.noun + 0.5 * corpus.random.normal(size=10_000)[types] + 0.5 * corpus.noise()
    found = corpus.measure(values, word=Control([types]))
    assert found["length"].nats.mean() > 0.3
    assert_covers(found["word"], 0)


def test_a_test_sentence_never_helps_to_score_another():
    corpus = Corpus(300)
    values, types = corpus.marked + corpus.noise(), corpus.random.integers(200, size=len(corpus.marked))
    tested = np.repeat(corpus.groups % 3 == 0, corpus.targets.n_words)
    changed = np.repeat(corpus.groups % 6 == 0, corpus.targets.n_words)
    others = values.copy()
    others[changed] = corpus.random.permutation(values[changed])
    before, after = (corpus.measure(x, word=Control([types])) for x in (values, others))
    for name in before:
        difference = np.abs(before[name].held_out - after[name].held_out)
        assert difference[tested & ~changed].max() < 1e-4 < difference[~tested].mean()


def test_many_splits_that_train_on_less():
    corpus = Corpus()
    text, reader = corpus.groups % 3, np.arange(600) // 30 % 3
    corpus.splits = [
        (np.flatnonzero((text != k) & (reader != j)), np.flatnonzero((text == k) & (reader == j)))
        for k, j in np.ndindex(3, 3)
    ]
    assert_covers(corpus.measure(corpus.marked + corpus.noise())["length"], coin_information(1))


def test_a_large_corpus_is_measured_in_pieces(monkeypatch):
    monkeypatch.setattr(estimator, "_MOST_WORDS", 2000)
    corpus = Corpus()
    values = 1.5 * corpus.marked + corpus.noise()
    found = corpus.measure(values)["length"]
    assert_covers(found, coin_information(1.5))
    each = stats.norm.pdf(values[:, None], [0, 1.5])
    exact = np.log(np.where(corpus.marked, each[:, 1], each[:, 0]) / each.mean(1))
    assert np.corrcoef(found.nats, exact)[0, 1] > 0.85


def test_a_sweep_that_overshoots_is_taken_back(monkeypatch):
    gradients = Density._gradients

    def too_bold(self, parameter):
        score, weight, log_probability = gradients(self, parameter)
        return score, weight / 8, log_probability

    monkeypatch.setattr(Density, "_gradients", too_bold)
    corpus = Corpus()
    found = corpus.measure(np.where(corpus.noise() > 1.5 - 2 * corpus.marked, 1.0, 0))["length"]
    chances = stats.norm.sf([1.5, -0.5])
    truth = stats.bernoulli.entropy(chances.mean()) - stats.bernoulli.entropy(chances).mean()
    assert found.held_out.mean() == pytest.approx(truth, rel=0.3)


@pytest.mark.parametrize("lengths", [(1, 2), (1, 5), (1, 401)])
def test_sixty_sentences_of_any_length(lengths):
    corpus = Corpus(60, lengths)
    values, almost_empty = corpus.marked + corpus.noise(), np.full(len(corpus.marked), np.nan)
    almost_empty[:2] = 1, np.inf
    found = corpus.measure(values, almost_empty, np.ones(len(values)), almost_empty * np.nan)["length"]
    error = np.hypot(found.nats.std() / np.sqrt(len(values)), found.error.mean())
    assert abs(found.nats.mean() - coin_information(1)) < 3 * error


def test_a_column_that_never_varies_gives_zero():
    corpus = Corpus(60)
    assert not corpus.measure(np.ones(len(corpus.marked)))["length"].nats.any()


def test_inconsistent_arguments_are_refused():
    corpus = Corpus(60)
    with pytest.raises(ValueError, match="words by columns"):
        corpus.measure(corpus.noise()[1:])
    with pytest.raises(ValueError, match="cannot be named"):
        corpus.measure(corpus.noise(), length=Control())
    everything = np.arange(60)
    for splits in (corpus.splits[1:], [(everything, everything)], [(everything[:0], everything)]):
        corpus.splits = splits
        with pytest.raises(ValueError, match="tested once"):
            corpus.measure(corpus.noise())


@given(st.lists(st.sampled_from([0, 0, 0, 1, 2, 2.5, 1e9, np.nan]), min_size=1, max_size=60))
@settings(max_examples=50, deadline=None)
def test_bins_keep_order_and_ties_and_centre_on_zero(values):
    values = np.array(values)
    for column in binned_columns(values[:, None], torch.device("cpu")):
        assert (column.centres.diff() > 0).all()
        assert float(column.scores.sum()) == pytest.approx(0, abs=1e-4)
        assert not column.seen.numpy()[np.isnan(values)].any()
        assert all(len(set(column.levels[values == value])) <= 1 for value in values)


PHRASES = st.recursive(
    st.sampled_from("abc"), lambda inner: st.tuples(st.sampled_from("XYZ"), st.lists(inner, min_size=1, max_size=3))
)


def walk(node, symbols, words, above=()):
    """Write the symbols, and give each word its tag and the phrases above it, with their first and last words."""
    if isinstance(node, str):
        symbols.append(node)
        words.append((node, above))
        return
    phrase = {"label": "(" + node[0], "first": len(words)}
    symbols.append(phrase["label"])
    for child in node[1]:
        walk(child, symbols, words, (*above, phrase))
    phrase["last"] = len(words) - 1
    symbols.append(")")


@given(st.lists(PHRASES, min_size=1, max_size=4))
@settings(max_examples=60, deadline=None)
def test_tree_facts_agree_with_a_recursive_walk(sentences):
    trees, words = [], []
    for sentence in sentences:
        walk(("R", [sentence]), symbols := [], words)
        trees.append(Linearised(symbols, [int(symbol in "abc") for symbol in symbols]))
    targets = as_targets(trees)
    facts = word_facts(targets)
    for index, (tag, above) in enumerate(words):
        closed, opened = ([phrase for phrase in above if phrase[end] == index] for end in ("last", "first"))
        assert facts["closings"][index] == min(len(closed), 7)
        assert facts["openings"][index] == min(len(opened), 5)
        assert facts["depth"][index] == min(len(above), 15)
        assert list(facts["tag"] == facts["tag"][index]) == [other == tag for other, _ in words]
        joint = [phrase for phrase in above if phrase["last"] > index][-1:]
        named = {"parent": above[-1:], "grandparent": above[-2:-1], "closed": closed, "opened": opened, "joint": joint}
        for name, phrases in named.items():
            assert facts[name][index] == (targets.vocabulary.index(phrases[0]["label"]) if phrases else NONE)
            if name != "grandparent":
                width = phrases[0]["last"] - phrases[0]["first"] + 1 if phrases else 0
                assert facts[f"{name}_width"][index] == size_class(width)


def test_a_contraction_is_one_word_with_both_tags():
    symbols = ["(S", "(NP", "PRP", ")", "(VP", "VBP", "(NP", "PRP", ")", ")", ")"]
    facts = word_facts(as_targets([Linearised(symbols, [0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0])]))
    assert facts["tag"][0] != facts["tag"][1]
    assert (list(facts["openings"]), list(facts["closings"])) == ([2, 1], [0, 3])
