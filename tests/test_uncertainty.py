import numpy as np
import pytest
from scipy import stats

from prosyntax.analysis.information import signed_rank
from prosyntax.analysis.matching import match_lengths
from prosyntax.analysis.uncertainty import Clusters

GROUPS = np.repeat(np.arange(40), 25)
FOLDS = GROUPS % 5


@pytest.mark.parametrize(("speaker_sd", "training_sd", "repeats"), [(0, 0, 1), (1, 0, 1), (0.2, 0.5, 1), (0.2, 0.5, 3)])
def test_intervals_cover_the_truth_despite_speakers_and_training_noise(speaker_sd, training_sd, repeats):
    generator, clusters = np.random.default_rng(0), Clusters(GROUPS, FOLDS, 500, 0)
    covered = []
    for _ in range(400):
        values = generator.normal(2, 1, (len(GROUPS), 1)) + generator.normal(0, speaker_sd, (40, 1))[GROUPS]
        cells = clusters.estimate(values + generator.normal(0, training_sd, (5, repeats))[FOLDS]).cells()
        covered.append(cells["ci_low"] <= 2 <= cells["ci_high"])
    assert 0.91 <= np.mean(covered) <= 0.99


def test_equal_groups_give_the_t_test_of_their_means():
    values = np.random.default_rng(1).normal(0.05, 1, (len(GROUPS), 1))
    cells = Clusters(GROUPS, FOLDS, 20_000, 0).estimate(np.tile(values, 2)).cells()
    test = stats.ttest_1samp(values.reshape(40, -1).mean(axis=1), 0)
    assert (cells["ci_low"], cells["ci_high"]) == pytest.approx(tuple(test.confidence_interval()), abs=2e-3)
    assert cells["p_cluster"] == pytest.approx(test.pvalue, abs=0.02)


def test_the_signed_rank_test_and_its_effect_size():
    differences = np.random.default_rng(0).normal(0.1, 1, 500).round(1)
    assert signed_rank(differences)["p_wilcoxon"] == pytest.approx(stats.wilcoxon(differences).pvalue)
    assert signed_rank(np.array([-1.0, 0, 2, 3, 4]))["rank_biserial"] == pytest.approx((9 - 1) / 10)


def test_every_resample_has_the_same_lengths_on_both_sides():
    generator = np.random.default_rng(0)
    lengths = generator.integers(0, 12, 300), generator.integers(4, 20, 900)
    first, second = match_lengths(lengths, 20, seed=0)
    for one, other in zip(first.drawn, second.drawn, strict=True):
        assert sorted(lengths[0][one]) == sorted(lengths[1][other])
    assert first.drawn[0].sum() == sum(min((side == n).sum() for side in lengths) for n in range(1, 20))
    assert len({drawn.tobytes() for drawn in second.drawn}) == 20
