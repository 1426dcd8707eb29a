from itertools import count
from shutil import copytree

import numpy as np
import pytest
import torch
from problems import problem_of, t5_run, with_contractions
from projects import synthetic_words
from transformers import T5ForConditionalGeneration

from prosyntax.errors import InputError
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
    saved = T5ForConditionalGeneration.from_pretrained(tiny_t5)
    torch.testing.assert_close(network.text.state_dict(), saved.encoder.state_dict())
    known = saved.decoder.state_dict()
    matrices = {k: v for k, v in network.decoder.state_dict().items() if "block." in k and v.ndim == 2}
    alike = {k for k, v in matrices.items() if torch.cosine_similarity(v.flatten(), known[k].flatten(), 0) > 0.999}
    assert alike == {name for name in matrices if "EncDecAttention" in name}


def test_the_decoder_starts_alike_whatever_the_size_of_the_pretrained_weights(tiny_t5, tmp_path):
    """Pretrained T5s have large embeddings, spare rows that are nearly equal, and large cross-attention."""
    model = T5ForConditionalGeneration.from_pretrained(tiny_t5)
    model.shared.weight.data[:] = 20
    for name, weight in model.decoder.named_parameters():
        weight.data *= 30 if "EncDecAttention" in name else 1
    model.save_pretrained(copytree(tiny_t5, tmp_path / "t5"))
    problems = [problem_of(synthetic_words(40), encoder=folder) for folder in (tiny_t5, tmp_path / "t5")]
    usual, large = (t5_run().build(problem).score(np.arange(4)).nats for problem in problems)
    assert large == pytest.approx(usual, abs=1e-3)


def with_little_memory(estimator, most_sentences):
    """A stand-in for a small card, which runs out in the second part that is too large."""
    logits, calls = estimator._logits, count()

    def limited(sentences, fast):
        if next(calls) and len(sentences) > most_sentences:
            raise torch.OutOfMemoryError
        return logits(sentences, fast=False)

    estimator._logits = limited
    return estimator


def test_a_small_card_takes_the_same_batch_in_smaller_parts(tiny_t5):
    problem, batch, found = problem_of(synthetic_words(100), encoder=tiny_t5, text=True), np.arange(80), []
    for most_sentences in (80, 5):
        estimator = with_little_memory(t5_run().build(problem), most_sentences)
        estimator.network.eval()
        estimator.parts.run(batch, estimator._find_gradients)
        found.append(([weight.grad for weight in estimator.network.parameters()], estimator.score(batch).nats))
    torch.testing.assert_close(*found, atol=1e-4, rtol=1e-3)


def test_a_card_too_small_for_one_sentence_is_named_as_the_cause(tiny_t5):
    estimator = with_little_memory(t5_run().build(problem_of(synthetic_words(100), encoder=tiny_t5)), 0)
    with pytest.raises(InputError, match="too little free memory"):
        estimator.learn(np.arange(80), 1)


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
