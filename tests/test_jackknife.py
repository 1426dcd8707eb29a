"""Intervals over clustered sentences, against textbook cases and seeded simulations."""

import numpy as np
import pytest
from scipy import stats

from prosyntax.analysis.format1 import Bootstrap
from prosyntax.analysis.jackknife import Clustering, jackknife
from prosyntax.dataset.folds import assign_folds

TRIALS = 600


def coverage(intervals):
    return np.mean([cells["ci_low"] < 0 < cells["ci_high"] for cells in intervals])


def widths(intervals):
    return np.array([cells["ci_high"] - cells["ci_low"] for cells in intervals])


def test_equal_clusters_give_the_t_interval_of_their_means():
    values = np.random.default_rng(0).normal(size=(7, 5))
    cells = Clustering([np.repeat(np.arange(7), 5)]).estimate(values.ravel()).cells()
    expected = stats.ttest_1samp(values.mean(axis=1), 0)
    assert (cells["ci_low"], cells["ci_high"]) == pytest.approx(expected.confidence_interval())
    assert cells["p_cluster"] == pytest.approx(expected.pvalue)


def test_the_variance_and_its_freedom_are_those_of_leaving_each_cluster_out():
    sizes = np.array([50.0, 3, 8, 20, 1])
    sums = np.random.default_rng(0).normal(size=5) * sizes
    changes = (1 - np.eye(5)) / (sizes.sum() - sizes)[:, None] - 1 / sizes.sum()
    covariance = changes * sizes @ changes.T
    variance, freedom = jackknife(sums, sizes)
    assert variance == pytest.approx(((changes @ sums) ** 2).sum() * 4 / 5)
    assert freedom == pytest.approx(np.trace(covariance) ** 2 / (covariance**2).sum())


def test_weights_count_as_copies_and_zero_as_absence():
    generator = np.random.default_rng(0)
    groups, values, weights = generator.integers(9, size=80), generator.normal(size=80), generator.integers(3, size=80)
    weights[groups == 4] = 0
    copied = Clustering([np.repeat(groups, weights)]).estimate(np.repeat(values, weights))
    assert Clustering([groups]).estimate(values, weights).cells() == pytest.approx(copied.cells())


def test_one_cluster_gives_no_interval():
    assert Clustering([np.zeros(3, int)]).estimate(np.array([1.0, 2, 3])).cells() == {"nats": 2}


@pytest.mark.parametrize(("speakers", "speaker_effect"), [(15, 0), (15, 0.5), (5, 0.5), (60, 0.3)])
def test_intervals_hold_with_unequal_speakers(speakers, speaker_effect):
    generator, intervals = np.random.default_rng(1), []
    for _ in range(TRIALS):
        groups = np.repeat(np.arange(speakers), 2 + generator.lognormal(2.5, 1.2, speakers).astype(int))
        values = speaker_effect * generator.normal(size=speakers)[groups] + generator.normal(size=len(groups))
        intervals.append(Clustering([groups]).estimate(values).cells())
    assert 0.93 <= coverage(intervals) <= 0.985


@pytest.mark.parametrize(("speaker_effect", "text_effect"), [(0, 0), (0.5, 0), (0.3, 0.7)])
def test_intervals_hold_when_speakers_read_the_same_texts(speaker_effect, text_effect):
    generator, intervals = np.random.default_rng(2), []
    speakers, texts = np.divmod(np.flatnonzero(generator.random(15 * 40) < 0.7), 40)
    clustering = Clustering([speakers, texts])
    for _ in range(TRIALS):
        values = speaker_effect * generator.normal(size=15)[speakers] + text_effect * generator.normal(size=40)[texts]
        intervals.append(clustering.estimate(values + generator.normal(size=len(texts))).cells())
    assert 0.93 <= coverage(intervals) <= 0.99


@pytest.mark.parametrize("repeats", [1, 3])
def test_two_folds_count_training_noise_without_huge_intervals(repeats):
    """Training adds as much variance to the mean as sampling does."""
    generator, groups = np.random.default_rng(3), np.arange(1200) % 60
    folds = assign_folds(groups, 2, 0)
    trials = generator.normal(size=(TRIALS, 1200, 1)) + 0.04 * generator.normal(size=(TRIALS, 2, repeats))[:, folds]
    clustering, bootstrap = Clustering([groups], folds), Bootstrap(groups, folds, 200, 0)
    intervals = [clustering.estimate(values).cells() for values in trials]
    assert 0.93 <= coverage(intervals) <= 0.99
    if repeats == 1:
        assert widths(intervals).max() < widths(bootstrap.estimate(values).cells() for values in trials).max() / 2
