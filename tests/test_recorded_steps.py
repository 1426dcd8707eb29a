"""What a GPU needs of `compact`, as far as a CPU can show it. The recorders here stand in for a CUDA graph."""

from contextlib import nullcontext

import numpy as np
import pytest
import torch
from gpu import FAILED, verdicts
from gpu_checks import CHECKS, outcomes, write_stand_ins
from problems import COMPACT, compact_run, problem_of
from projects import synthetic_words
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

from prosyntax.estimators.compact import estimator as compact
from prosyntax.estimators.compact.noise import dropout_masks
from prosyntax.estimators.compact.settings import CompactSettings

CPU = torch.device("cpu")


class Tape(TorchDispatchMode):
    """Like a CUDA graph, it repeats the operations that it saw, with the host's numbers as they then were."""

    def __init__(self, action):
        super().__init__()
        self.calls = []
        with self:
            action()

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        result = function(*args, **kwargs or {})
        self.calls.append((function, (args, kwargs or {}), result))
        return result

    @torch.no_grad()
    def __call__(self):
        made = {}

        def current(tensor):
            return made.get(id(tensor), tensor)

        for function, given, result in self.calls:
            args, kwargs = tree_map_only(torch.Tensor, current, given)
            made.update(zip(map(id, tree_leaves(result)), tree_leaves(function(*args, **kwargs)), strict=True))


def breaks_off(action):
    action()
    raise RuntimeError("operation not permitted when stream is capturing")


@pytest.fixture(scope="module")
def problem():
    return problem_of(synthetic_words(200), text=True)


def trained(problem, recorder):
    estimator = compact_run(epochs=1).build(problem)
    estimator.recorder = recorder
    training = estimator.train({}, 0, None)
    return training.choices["recorded_steps"], estimator.score(problem.split.test).nats


def test_a_recorded_step_trains_as_plain_ones_do(problem, monkeypatch):
    monkeypatch.setattr(torch.Tensor, "is_cpu", False)
    recorded, nats = trained(problem, Tape)
    assert recorded
    assert nats == pytest.approx(trained(problem, None)[1], abs=0.03)


@pytest.mark.parametrize("recorder", [breaks_off, lambda action: lambda: None, Tape], ids=["fails", "idle", "stale"])
def test_a_faulty_recording_gives_way_to_plain_steps_and_leaves_no_trace(problem, recorder, capsys):
    """On the CPU's own path, a tape keeps the dropout masks of the step that it recorded."""
    recorded, nats = trained(problem, recorder)
    assert not recorded
    assert "plain steps" in capsys.readouterr().out
    assert nats == pytest.approx(trained(problem, None)[1], abs=1e-6)


def test_a_step_reads_nothing_from_the_device_and_leaves_no_tensor_on_the_host(problem, monkeypatch):
    """The meta device has no values to read, and refuses the CPU's tensors as a GPU does."""
    monkeypatch.setattr(compact, "mixed_precision", nullcontext)
    estimator = compact.Compact(problem, CompactSettings(**COMPACT), torch.device("meta"))
    batch = problem.split.training[:8]
    estimator._loss(estimator._on_device(batch), estimator.batcher.capacities(batch)).backward()
    assert all(weight.grad.is_meta for weight in estimator.network.parameters())


def test_masks_are_the_same_on_both_paths_and_whatever_rows_follow():
    masks = dropout_masks(0.25, 2, 0, CPU)
    masks.choose(np.random.default_rng(1))
    few, beyond_the_pool = (masks.like(torch.empty(rows, 100), 1) for rows in (500, 50_000))
    assert torch.equal(beyond_the_pool[:500], few)
    assert (few == 0).float().mean() == pytest.approx(0.25, abs=0.01)
    assert few.mean() == pytest.approx(1, abs=0.01)
    assert not torch.equal(few, masks.like(few, 0))


def test_paired_conditions_draw_the_same_masks():
    sentences, drawn = synthetic_words(200), []
    for prosody in (False, True):
        estimator = compact_run().build(problem_of(sentences, text=True, prosody=prosody))
        for batch in estimator.start_epoch(estimator.problem.split.training, np.random.default_rng(3)):
            estimator.learn(batch, 0.1)
        drawn.append([masks.like(torch.empty(1000), 0) for masks in estimator.network.noises[:2]])
    torch.testing.assert_close(*drawn)


def test_every_check_of_the_gpu_command_runs_and_can_fail(tmp_path):
    write_stand_ins(tmp_path)
    found = outcomes(tmp_path)
    assert [row for row in verdicts(found, found) if row[0] != "agrees"] == []
    wrong = {name: numbers + 0.5 * (1 + np.abs(numbers)) for name, numbers in found.items()} | {
        "reverse": RuntimeError("no kernel image")
    }
    assert [verdict for verdict, _, _ in verdicts(found, wrong)] == [FAILED] * len(CHECKS)
