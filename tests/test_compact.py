from dataclasses import replace
from itertools import product

import numpy as np
import pyarrow as pa
import pytest
import torch
from problems import COMPACT, compact_run, problem_of, with_contractions
from projects import synthetic_words

from prosyntax.estimators.compact.estimator import Compact
from prosyntax.estimators.compact.restraint import Restraint
from prosyntax.estimators.compact.settings import CompactSettings
from prosyntax.estimators.problem import Problem, WordValues, lexical_values
from prosyntax.estimators.targets import Targets
from prosyntax.estimators.text_encoder import TextEncoder, store_states
from prosyntax.files.ragged import starts_of
from prosyntax.language.words import letters
from prosyntax.syntax.structures import STRUCTURES
from prosyntax.training.split import Split


def untrained(problem):
    """With random weights everywhere, so that nothing holds only because a layer starts at zero."""
    torch.manual_seed(0)
    estimator = Compact(problem, CompactSettings(**COMPACT), torch.device("cpu"))
    with torch.no_grad():
        for parameter in estimator.network.parameters():
            parameter.add_(0.1 * torch.randn_like(parameter))
    return estimator


def sentence_nats(estimator, sentences):
    sentences = np.array(sentences)
    return np.add.reduceat(estimator.score(sentences).nats, starts_of(estimator.problem.targets.lengths[sentences]))


def all_trees(budget, terminals):
    """Every phrase of at most `budget` symbols, written from the definition of a tree."""

    def children(room):
        yield ()
        for first in [(t,) for t in terminals if room] + list(all_trees(room, terminals)):
            yield from ((*first, *rest) for rest in children(room - len(first)))

    if budget >= 2:
        yield from (("(", *inside, ")") for inside in children(budget - 2) if inside or not terminals)


def problem_over(vocabulary, sequences, counts_words=True):
    """Each sequence is pairs of a symbol and its advance."""
    symbols, advance = np.array([(vocabulary.index(s), a) for pairs in sequences for s, a in pairs], np.int16).T
    targets = Targets(vocabulary, symbols.copy(), advance.copy(), np.array(list(map(len, sequences))))
    everything = np.arange(len(sequences))
    prosody = [WordValues(np.tile([100.0, 300.0], len(sequences)), "ms")] * counts_words
    return Problem(targets, Split(everything, everything, everything), counts_words, prosody=prosody)


@pytest.mark.parametrize("counts_words", [False, True])
def test_all_probability_is_on_well_formed_trees(counts_words):
    # Each tree lines up with two words in some way; "b" can also continue a word.
    sequences = []
    for tree in all_trees(11, "ab"):
        at = [i for i, symbol in enumerate(tree) if symbol in "ab"]
        begin = sorted({at[0], *(i for i in at if tree[i] == "a")})
        begin += [i for i in at if i not in begin][: max(0, 2 - len(begin))]
        if len(begin) == 2 or not counts_words:
            sequences.append([(symbol, int(i in begin)) for i, symbol in enumerate(tree)])
    estimator = untrained(problem_over(("(", ")", "a", "b"), sequences, counts_words))
    with torch.no_grad():
        # Make trees too long to list rare, while closing too early would be likely if it were allowed.
        estimator.network.output.weight *= 0.3
        estimator.network.output.bias[:2] += torch.tensor([-3, 2.5])
    assert np.exp(-sentence_nats(estimator, range(len(sequences)))).sum() == pytest.approx(1, abs=2e-3)


def test_a_score_sums_over_every_line_up_with_the_words():
    symbols = "(()())"
    line_ups = [advance for advance in product(range(3), repeat=5) if sum(advance) == 2]
    estimator = untrained(problem_over(("(", ")"), [list(zip(symbols, (0, *a), strict=True)) for a in line_ups]))
    estimator.network.eval()
    joint = []
    with torch.no_grad():
        for sentence in torch.arange(len(line_ups))[:, None]:
            states, taken = estimator.batcher.true_path(sentence, len(symbols))
            logits = estimator.network(estimator.batcher.slots(sentence, 4), states)
            joint.append(logits.log_softmax(1).gather(1, taken[:, None]).sum())
    marginal = -torch.logsumexp(torch.stack(joint), 0).item()
    assert sentence_nats(estimator, range(len(line_ups))) == pytest.approx(marginal, abs=1e-4)


@pytest.mark.parametrize("structure", STRUCTURES)
def test_padding_and_batch_order_do_not_change_a_score(structure):
    estimator = untrained(problem_of(with_contractions(60), structure, text=True))
    together = sentence_nats(estimator, range(60))
    order = np.random.default_rng(0).permutation(60)
    assert sentence_nats(estimator, order) == pytest.approx(together[order], abs=1e-4)
    assert [sentence_nats(estimator, [i])[0] for i in range(8)] == pytest.approx(together[:8], abs=1e-4)
    assert not estimator.score(order).ill_formed.any()


def test_the_fixed_shapes_of_a_recorded_step_give_the_same_loss():
    estimator = untrained(problem_of(with_contractions(60)))
    estimator.network.eval()
    batch = np.array([5, 3, 59, 0])
    exact = estimator._loss(torch.from_numpy(batch), estimator.batcher.capacities(batch))
    padded = estimator._loss(torch.tensor([*batch, -1, -1]), (512, 256))
    assert padded.item() == pytest.approx(exact.item(), rel=1e-3)


def trained_scores(problem, seed=0):
    run = compact_run(seed, epochs=2, base_epochs=1)
    scores, facts = run.train_and_score([problem], run.train_base([replace(problem, prosody=())]))
    return scores["nats"].to_pylist(), facts


def test_a_prosody_score_ignores_spelling_and_repeats_with_its_seed():
    sentences, respelt = synthetic_words(200), synthetic_words(200)
    for s in respelt:
        for word in set(s["words"]):
            s["tree"] = s["tree"].replace(f" {word})", f" {letters(word)}ologically)")
        s["words"] = [f"{word}ologically" for word in s["words"]]
    scores = trained_scores(problem_of(sentences))[0]
    assert trained_scores(problem_of(respelt))[0] == scores
    assert trained_scores(problem_of(sentences), seed=2)[0] != scores
    assert trained_scores(problem_of(respelt[::-1], text=True))[0] != scores


def test_training_and_its_choices_never_see_the_test_sentences():
    sentences = synthetic_words(300)
    other = sentences[100:130] + sentences[30:]
    (_, facts), (_, other_facts) = trained_scores(problem_of(sentences)), trained_scores(problem_of(other))
    assert (facts["curve"], facts["prosody_scale"]) == (other_facts["curve"], other_facts["prosody_scale"])


def test_a_feature_that_says_nothing_gives_exactly_the_baselines_scores(monkeypatch):
    """So the two sides have the same network, and differ by the feature alone."""
    monkeypatch.setattr(Restraint, "jitter", 0)
    problem = problem_of(synthetic_words(200))
    constant = replace(problem, prosody=[WordValues(0 * problem.prosody[0].values, "z")])
    assert trained_scores(constant)[0] == trained_scores(replace(problem, prosody=()))[0]


def test_missing_values_give_finite_scores():
    problem = problem_of(synthetic_words(200))
    values = problem.prosody[0].values
    features = [WordValues(np.where(values > 200, np.nan, values), "z"), WordValues(values * np.nan, "z")]
    assert np.isfinite(trained_scores(replace(problem, prosody=features))[0]).all()


@pytest.mark.parametrize("text", [False, True])
def test_a_nested_model_starts_as_its_base(text):
    problem = problem_of(with_contractions(100), text=text)
    base = untrained(replace(problem, prosody=()))
    nested = Compact(problem, CompactSettings(**COMPACT), torch.device("cpu"))
    nested.network.load_state_dict(base.network.state_dict(), strict=False)
    assert sentence_nats(nested, range(20)) == pytest.approx(sentence_nats(base, range(20)), abs=1e-5)


def test_type_means_come_from_other_groups_of_the_training_set():
    problem = problem_over(("(", ")", "a"), [[("(", 0), ("a", 1), ("a", 1), (")", 0)]] * 4)
    problem = replace(problem, split=Split(np.array([0, 1]), np.array([2]), np.array([3])))
    lexicon = pa.table(
        {
            "word_type": [[0, 1], [0, 0], [0, 1], [1, 2]],
            "syllables": [[1, 1]] * 4,
            "duration": [[10, 70], [20, 60], [900, 900], [900, 900]],
        }
    )
    means = lexical_values(lexicon, np.arange(4), problem)[1].values
    np.testing.assert_array_equal(means, [40, np.nan, 10, 10, 30, 70, 70, np.nan])


def test_stored_states_are_each_words_own(tiny_t5, tmp_path):
    sentences = [["a", "longer", "one", "here"], ["hi"], ["</s>", "éé"]]
    store_states(pa.chunked_array([sentences]), tiny_t5, tmp_path / "states.npy")
    encoder = TextEncoder(tiny_t5).eval()
    alone = torch.nn.functional.layer_norm(torch.cat([encoder([words]) for words in sentences]), (encoder.width,))
    assert np.load(tmp_path / "states.npy") == pytest.approx(alone.detach().numpy(), abs=0.06)


def test_a_sentence_too_long_for_the_encoder_is_read_in_parts(tiny_t5):
    encoder, words = TextEncoder(tiny_t5).eval(), ["a"] * 40
    whole = encoder([["hi"], words])
    encoder.tokenizer.model_max_length = 16
    parts = encoder([["hi"], words])
    assert parts.shape == whole.shape
    assert torch.allclose(parts[0], whole[0], atol=1e-5)
    assert not torch.allclose(parts[1:], whole[1:], atol=1e-5)
    assert parts.abs().sum(1).min() > 0


def test_fine_tuning_changes_the_encoder(tiny_t5):
    problem = problem_of(synthetic_words(100), text=True, encoder=tiny_t5)
    weights = compact_run().train_base([problem])
    before = TextEncoder(tiny_t5).state_dict()
    assert all(not torch.equal(weights[f"0/context.pretrained.{name}"], tensor) for name, tensor in before.items())
