import numpy as np
import pytest
import torch
from problems import problem_of, t5_run, with_contractions
from projects import synthetic_words
from transformers import T5ForConditionalGeneration

from prosyntax.estimators.t5.tokens import Spelling

CONDITIONS = {
    "none": {"prosody": False, "counts_words": False},
    "length": {"prosody": False},
    "prosody": {},
    "text": {"prosody": False, "text": True},
    "text+prosody": {"text": True},
}


@pytest.mark.parametrize("condition", CONDITIONS)
def test_each_condition_learns(tiny_t5, condition):
    problem = problem_of(synthetic_words(150), encoder=tiny_t5, **CONDITIONS[condition])
    scores, facts = t5_run().train_and_score([problem], {})
    assert facts["curve"][-1] < facts["curve"][0] / 3
    assert scores["nats"].to_numpy().mean() == pytest.approx(facts["curve"][-1], rel=0.5)


def test_padding_and_order_do_not_change_a_score(tiny_t5):
    problem = problem_of(with_contractions(40), encoder=tiny_t5, text=True)
    bucketed, published = (t5_run(as_published=switch).build(problem) for switch in (False, True))
    order = np.array([7, 2, 30, 11])
    alone = np.concatenate([bucketed.score(np.array([i])).nats for i in order])
    assert bucketed.score(order).nats == pytest.approx(alone, abs=1e-4)
    assert published.score(order).nats == pytest.approx(alone, abs=1e-4)


def test_only_the_encoder_and_cross_attention_are_pretrained(tiny_t5):
    network = t5_run(1).build(problem_of(synthetic_words(40), encoder=tiny_t5, text=True)).network
    saved = T5ForConditionalGeneration.from_pretrained(tiny_t5).state_dict()
    matrices = {k: v for k, v in network.t5.state_dict().items() if ".block." in k and v.ndim == 2}
    kept = {name for name, weight in matrices.items() if torch.equal(weight, saved[name])}
    assert kept == {name for name in matrices if name.startswith("encoder") or "EncDecAttention" in name}


def test_a_uniform_model_leaks_what_counting_says(tiny_t5):
    sentence = {"id": "s", "words": ["a"], "tree": "(ROOT (NP (DT a)))", "starts": [0], "ends": [1]}
    estimator = t5_run().build(problem_of([sentence] * 10, encoder=tiny_t5))
    torch.nn.init.zeros_(estimator.network.head)
    scores, size = estimator.score(np.array([0])), len(estimator.network.head)
    # The tokens are ( ROOT ( NP DT ) ) and the end, from a vocabulary of six.
    sound = np.array([1, 1, 2, 1, 2, 3, 3, 1])
    assert scores.nats.sum() == pytest.approx(8 * np.log(size))
    assert scores.illegal.sum() == pytest.approx(8 * (1 - 6 / size))
    assert scores.ill_formed.sum() == pytest.approx((6 - sound).sum() / size)
    assert scores.inflation.sum() == pytest.approx(-np.log(sound / size).sum())


@pytest.mark.parametrize("structure", ["full", "brackets", "boundaries", "pos"])
def test_the_true_token_is_always_well_formed(structure):
    spelling, everything = Spelling(problem_of(with_contractions(50), structure).targets, 100, 1), np.arange(50)
    tokens = spelling.tokens(everything)[0]
    assert spelling.well_formed(everything)[np.arange(len(tokens)), tokens].all()
