"""The masked prosody model, on synthesised contours."""

import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from prosyntax.mpm import pretraining
from prosyntax.mpm.codes import contours, quantise
from prosyntax.mpm.encoder import Encoder
from prosyntax.mpm.masking import span_masks
from prosyntax.mpm.pooling import pool
from prosyntax.mpm.pretraining import Pretraining, Speech
from prosyntax.mpm.reconstruction import reconstruction
from prosyntax.mpm.settings import SIZES, ModelSettings, Size
from prosyntax.training.loop import Checkpoint
from prosyntax.training.weights import save_weights

SETTINGS = ModelSettings.model_construct(size="tiny", steps=None, codebook=16)


@pytest.fixture(autouse=True)
def tiny_size(monkeypatch):
    monkeypatch.setitem(SIZES, "tiny", Size(2, 32, 1, 200, 8, 60, 0.01, 0.1))
    monkeypatch.setattr(pretraining, "_STEPS_PER_CHECKPOINT", 50)


def tracks(frames, seed):
    wave = np.sin(np.arange(frames) / 3 + seed)
    return np.where(wave > -0.5, 150 + 30 * wave, np.nan), -30 + 10 * wave


def run_with(mask=8, seed=0, **changes):
    codes = [quantise(contours(*tracks(40 + n, n)), 16) for n in range(60)]
    return Pretraining(
        Speech(codes, np.arange(60) % 20), SETTINGS.model_copy(update=changes), mask, seed, torch.device("cpu")
    )


@given(
    st.lists(st.integers(10, 600), min_size=1, max_size=6),
    st.sampled_from([1, 4, 16, 128, "random"]),
    st.integers(0, 99),
)
def test_half_of_each_row_is_masked_in_spans(lengths, mask, seed):
    for length, row in zip(lengths, span_masks(np.array(lengths), mask, np.random.default_rng(seed)), strict=True):
        assert 0.45 <= row[:length].mean() <= 0.55
        assert not row[length:].any()
        runs = np.bincount(ndimage.label(row)[0])[1:]
        assert mask == "random" or (runs < mask).sum() <= 1


def test_a_random_mask_draws_short_and_long_spans():
    generator = np.random.default_rng(0)
    counts = [ndimage.label(span_masks(np.array([600]), "random", generator)[0])[1] for _ in range(200)]
    assert min(counts) <= 2 < 40 <= max(counts)


def test_no_masked_value_and_no_padding_reaches_the_model():
    run = run_with()
    run.network.eval()
    batch = run.batch(np.arange(8), np.random.default_rng(0))

    def logits(where):
        codes = torch.where(where[..., None], (batch.codes + 5) % 16, batch.codes)
        return next(run.predictions(replace(batch, codes=codes)))[0]

    masked = torch.from_numpy(batch.masked)
    original = logits(torch.zeros_like(masked))
    assert not batch.real.all()
    assert torch.equal(logits(masked | ~batch.real), original)
    assert not torch.equal(logits(batch.real & ~masked), original)
    alone = run.network.states(*(part[:1, :40] for part in (batch.codes, batch.real, masked)))
    assert torch.allclose(alone, run.network.states(batch.codes, batch.real, masked)[:1, :40], atol=1e-5)


def test_an_unvoiced_frame_tells_nothing_of_its_neighbours_pitch():
    codes = quantise(contours(np.array([100, np.nan, 200, 141.4]), np.array([-90, -30, -30, 30.0])), 128)
    assert codes[:, 0].tolist() == [38, 0, 90, 64]
    assert codes[:, 2].tolist() == [127, 0, 127, 127]


def test_each_streams_loss_is_one_at_chance():
    run = run_with()
    for parameter in run.network.output.parameters():
        torch.nn.init.zeros_(parameter)
    assert run.mean_loss(np.arange(8)) == pytest.approx(3)


def test_held_out_speakers_are_reconstructed_better_than_by_either_baseline():
    run = run_with()
    split = run.speech.split()
    assert not set(run.speech.speakers[split.training]) & set(run.speech.speakers[split.test])
    run.train()
    sums = reconstruction(run).to_pandas().groupby(["stream", "predictor"]).sum()
    nats = (sums["nats"] / sums["frames"]).unstack()
    assert (nats["model"] < nats["copy the nearest frame"]).all()
    assert (nats["copy the nearest frame"] < nats["unigram"]).all()
    assert (nats["unigram"] < math.log(16)).all()


def test_pretraining_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(pretraining, "_STEPS_PER_CHECKPOINT", 3)
    whole, killed, resumed = (run_with(steps=9) for _ in range(3))
    checkpoint, learn, steps = Checkpoint(tmp_path / "checkpoint", "key"), killed.learn, iter(range(7))
    killed.learn = lambda *arguments: (next(steps), learn(*arguments))
    with pytest.raises(StopIteration):
        killed.train(checkpoint)
    assert resumed.train(checkpoint) == whole.train()
    assert torch.equal(resumed.network.embedding, whole.network.embedding)


def test_extraction_is_the_trained_network_without_dropout_whatever_the_batch(tmp_path):
    run = run_with(seed=3)
    save_weights(run.network.state_dict(), tmp_path / "model")
    encoder, short, long = Encoder(SETTINGS, 0, tmp_path / "model"), tracks(45, 0), tracks(333, 1)
    alone, (together, windowed) = encoder([short])[0], encoder([short, long])
    codes = torch.from_numpy(quantise(contours(*short), 16))[None]
    real = torch.ones(1, 45, dtype=torch.bool)
    direct = run.network.eval().states(codes, real, ~real, 1)[0].detach().numpy()
    assert alone == pytest.approx(direct, abs=0.08)
    assert together == pytest.approx(direct, abs=0.08)
    assert windowed.shape == (333, 32)
    assert windowed.std(axis=1).min() > 0.5


def test_pooling():
    frames = np.array([[1.0], [5], [3], [-2]])
    assert pool(frames, np.array([0, 1.2, 2, 9]), np.array([3, 1.3, 9, 10])).tolist() == [
        [3, 5],
        [5, 5],
        [0.5, 3],
        [-2, -2],
    ]
