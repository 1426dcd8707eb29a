"""Scores of predictions, with intervals from a bootstrap over speakers."""

from collections.abc import Callable, Sequence

import numpy as np

from prosyntax.analysis.uncertainty import Estimate, resampled_groups
from prosyntax.files.ragged import Floats, Ints
from prosyntax.files.schemas import Row

Metric = tuple[Floats, Callable[[Floats], Floats]]
"""Columns with a value per example, and the score as a function of their sums, which are in the last axis."""


def _ratio(above: Floats, below: Floats) -> Floats:
    return np.divide(above, below, out=np.zeros(np.shape(above)), where=below > 0)


def weighted_mean(totals: Floats, weights: Floats) -> Metric:
    return np.column_stack([totals, weights]), lambda sums: _ratio(sums[..., 0], sums[..., 1])


def _over_classes(above: Floats, below: Floats) -> Metric:
    """The mean ratio, over the classes that occur."""

    def score(sums: Floats) -> Floats:
        own, of = np.split(sums, 2, axis=-1)
        return _ratio(_ratio(own, of).sum(axis=-1), (of > 0).sum(axis=-1))

    return np.hstack([above, below]), score


def _correlation(x: Ints, y: Ints) -> Metric:
    def score(sums: Floats) -> Floats:
        n, sx, sy, xx, yy, xy = np.moveaxis(sums, -1, 0)
        return _ratio(n * xy - sx * sy, np.sqrt((n * xx - sx**2) * (n * yy - sy**2)))

    return np.column_stack([np.ones(len(x)), x, y, x * x, y * y, x * y]), score


def metric(name: str, truth: Ints, predicted: Ints) -> Metric:
    """`f1` is that of class 1, and `ser` the mean of |true - predicted| / true in per cent."""
    if name == "correlation":
        return _correlation(truth, predicted)
    if name in ("ser", "wa"):
        values = 100 * np.abs(truth - predicted) / truth if name == "ser" else truth == predicted
        return weighted_mean(values, np.ones(len(truth)))
    classes = [1] if name == "f1" else np.union1d(truth, predicted)
    is_true, is_said = (1.0 * np.equal.outer(side, classes) for side in (truth, predicted))
    return _over_classes(is_true * is_said, is_true if name == "ua" else (is_true + is_said) / 2)


def scored(score: Metric, clusterings: Sequence[Ints], resamples: int, seed: int, name: str) -> Row:
    """The score under its `name`, with an interval if there are two clusters or more: speakers, and any texts."""
    columns, of_sums = score
    parts = []
    for labels in clusterings:
        clusters = np.unique(labels, return_inverse=True)[1]
        sums = np.column_stack([np.bincount(clusters, column) for column in columns.T])
        if (n := len(sums)) > 1:
            parts.append((float(of_sums(resampled_groups(n, resamples, seed) @ sums).var()) * n / (n - 1), n - 1))
    return Estimate(float(of_sums(sums.sum(axis=0))), tuple(parts)).cells(name)
