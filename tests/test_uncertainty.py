import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from prosyntax.analysis.contrasts import holm
from prosyntax.analysis.information import signed_rank
from prosyntax.analysis.matching import match_lengths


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


def test_holms_adjustment_on_a_worked_example():
    assert holm(np.array([0.04, 0.01, 0.03, 0.005])) == pytest.approx([0.06, 0.03, 0.06, 0.02])


@given(st.lists(st.floats(0, 1), min_size=1, max_size=20).map(np.array))
def test_holms_adjustment_keeps_the_order_and_lies_between_none_and_bonferronis(p_values):
    adjusted = holm(p_values)
    assert ((p_values <= adjusted) & (adjusted <= np.minimum(1, p_values * len(p_values)))).all()
    assert (np.diff(adjusted[np.argsort(p_values)]) >= 0).all()
