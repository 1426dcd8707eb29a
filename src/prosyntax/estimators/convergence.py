"""Tell whether a run has converged. The verdict marks a result; it never changes one."""

import numpy as np

from prosyntax.estimators.problem import Problem

_LAST_GAIN_SHARE, _LAST_GAIN_NATS = 0.05, 0.5
"""Letting the rate fall to zero gains some tenths of a nat in any run, however long."""
_BIGRAM_MARGIN = 1.05
_SMOOTHING = 0.1


def bigram_surprisal(problem: Problem) -> float:
    """Nats per test sentence under counts of symbol pairs in the training sentences."""
    targets, size = problem.targets, len(problem.targets.vocabulary)
    previous = np.roll(targets.symbols, 1).astype(np.int64)
    previous[targets.starts] = size
    pairs = previous * size + targets.symbols
    counts = np.bincount(pairs[targets.steps(problem.split.training)], minlength=(size + 1) * size)
    smoothed = counts.reshape(-1, size) + _SMOOTHING
    nats = -np.log(smoothed / smoothed.sum(axis=1, keepdims=True)).ravel()
    return float(nats[pairs[targets.steps(problem.split.test)]].sum()) / len(problem.split.test)


def has_converged(curve: list[float], test_nats: float, bigram_nats: float) -> bool:
    """Not if the last epoch still gained much, nor if the model does worse than counting pairs."""
    still_falling = min(curve[:-1]) - curve[-1] > max(_LAST_GAIN_SHARE * curve[-1], _LAST_GAIN_NATS)
    return not still_falling and test_nats <= _BIGRAM_MARGIN * bigram_nats
