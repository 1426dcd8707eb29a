import time

import pytest
import torch
from problems import compact_run, problem_of, t5_run
from projects import synthetic_words
from safetensors.torch import save_file

from prosyntax.errors import InputError
from prosyntax.estimators.convergence import has_converged
from prosyntax.training.deadline import OutOfTime, advancing, stopping_after
from prosyntax.training.loop import Checkpoint, Schedule, fit
from prosyntax.training.optimiser import Optimiser


@pytest.mark.parametrize("name", ["compact", "t5"])
def test_an_interrupted_run_resumes_to_the_same_weights(name, tiny_t5, tmp_path):
    problem = problem_of(synthetic_words(100), encoder=tiny_t5)
    run = {"compact": compact_run, "t5": t5_run}[name]()
    checkpoint, shares = Checkpoint(tmp_path / "checkpoint", "key"), []

    def train(stop_at=1, checkpoint=None):
        def rate(done):
            if done > stop_at:
                raise KeyboardInterrupt
            shares.append(done)
            return 1 - done

        shares.clear()
        estimator = run.build(problem)
        return fit(estimator, problem.split, Schedule(3, rate), 0, checkpoint), estimator.network.state_dict()

    curve, weights = train()
    with pytest.raises(KeyboardInterrupt):
        train(0.8, checkpoint)
    resumed_curve, resumed = train(checkpoint=checkpoint)
    assert min(shares) > 2 / 3
    assert resumed_curve == curve
    assert all(torch.equal(resumed[key], weights[key]) for key in weights)
    train(checkpoint=Checkpoint(checkpoint.path, "other data"))
    assert min(shares) < 1 / 3


@pytest.mark.parametrize("name", ["compact", "t5"])
def test_a_run_with_time_for_one_step_at_each_start_ends_with_the_same_weights(name, tiny_t5, tmp_path):
    problem = problem_of(synthetic_words(100), encoder=tiny_t5)
    run = {"compact": compact_run, "t5": t5_run}[name]()
    shares = []

    def train(checkpoint=None):
        estimator, schedule = run.build(problem), Schedule(2, lambda done: shares.append(done) or 1 - done)
        return fit(estimator, problem.split, schedule, 0, checkpoint), estimator.network.state_dict()

    curve, weights = train()
    steps = len(shares)
    for _ in range(steps + 2):  # Each epoch's validation has a start of its own.
        with pytest.raises(OutOfTime), stopping_after(0):
            train(Checkpoint(tmp_path / "checkpoint", "key"))
    resumed_curve, resumed = train(Checkpoint(tmp_path / "checkpoint", "key"))
    assert (steps > 2, shares[steps:], resumed_curve) == (True, shares[:steps], curve)
    assert all(torch.equal(resumed[key], weights[key]) for key in weights)
    assert [file.name for file in tmp_path.iterdir()] == ["checkpoint"]


def test_a_checkpoint_as_the_first_release_wrote_it_is_continued(tmp_path):
    problem = problem_of(synthetic_words(100))
    estimator = compact_run().build(problem)
    weights = estimator.network.state_dict()
    parts = {"weights": weights, "best": weights, "optimiser": estimator.optimiser_state}
    stored = {f"{part}.{name}": torch.ones_like(own) for part in parts for name, own in parts[part].items()}
    save_file(stored, tmp_path / "old", {"format": "1", "key": "key", "curve": "[9.0, 8.0]"})
    assert fit(estimator, problem.split, Schedule(1, lambda done: 1), 0, Checkpoint(tmp_path / "old", "key")) == [9, 8]
    assert all((tensor == 1).all() for tensor in weights.values())


def test_the_deadline_breaks_off_only_a_job_that_has_advanced():
    with stopping_after(0.01):
        time.sleep(0.05)
    with pytest.raises(OutOfTime), stopping_after(0.05):
        with advancing():
            pass
        time.sleep(60)


def test_patience_stops_a_run_that_no_longer_improves():
    problem = problem_of(synthetic_words(100))
    curve = fit(compact_run().build(problem), problem.split, Schedule(30, lambda done: 0, patience=3), 0)
    assert len(curve) == 1 + 3


def test_divergence_is_an_error():
    with pytest.raises(InputError, match="diverged"):
        compact_run(learning_rate=1000).train_base([problem_of(synthetic_words(200))])


def test_a_run_that_learned_too_little_is_marked():
    problem = problem_of(synthetic_words(200))
    assert not compact_run(learning_rate=1e-6).train_and_score([problem], {})[1]["converged"]
    assert not has_converged([60, 50, 40], 40, 70)
    assert has_converged([60, 40.5, 40], 40, 70)


def test_the_optimiser_takes_torchs_own_adamw_steps():
    torch.manual_seed(0)
    ours, theirs = (torch.nn.Parameter(values.clone()) for values in [torch.randn(5, 3)] * 2)
    optimisers = Optimiser({"w": ours}, 0.1, 0.99), torch.optim.AdamW([theirs], 0.01, (0.9, 0.99), weight_decay=0.1)
    optimisers[0].rate.fill_(0.01)
    for _ in range(5):
        theirs.grad = None
        for weights, optimiser in zip((ours, theirs), optimisers, strict=True):
            weights.sin().sum().backward()
            optimiser.step()
    assert torch.allclose(ours, theirs, atol=1e-6)
