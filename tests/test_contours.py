"""Each model gets a contour that was generated from it, by formulas written out here."""

import statistics
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from voices import measured, spoken, tracks_of

from prosyntax.prosody import fujisaki, momel
from prosyntax.prosody.families import FAMILIES
from prosyntax.prosody.scalogram import scalogram
from prosyntax.prosody.timing import syllables_per_second

TIME = np.linspace(0, 1, 41)
heights = st.floats(-2, 2)


def one_word(family, z):
    """The measures of a word whose z-scored contour is `z`."""
    sentence = spoken([(0, len(z) / 100)], tracks_of(150 * np.exp(0.2 * z)))
    sentence.voice.pitch_scale = np.log(150), 0.2
    return [values[0] for values in measured(family, sentence).values()]


@given(st.floats(0.3, 2), st.floats(0.3, 2), st.integers(6, 20), st.integers(6, 20))
def test_tilt(rise, fall, rise_frames, fall_frames):
    def eased(frames):
        t = np.linspace(0, 1, frames + 1)
        return np.where(t < 0.5, 2 * t**2, 1 - 2 * (1 - t) ** 2)

    event = np.concatenate([rise * eased(rise_frames), rise - fall * eased(fall_frames)[1:]])
    z, frames = np.pad(event, 4, mode="edge"), rise_frames + fall_frames
    tilt = ((rise - fall) / (rise + fall) + (rise_frames - fall_frames) / frames) / 2
    assert one_word("tilt", z) == pytest.approx([tilt, rise + fall, frames / 100, (4 + rise_frames) / len(z)], abs=1e-6)


@given(st.integers(5, 35))
def test_the_centre_of_gravity_of_a_triangle(peak):
    time, height = one_word("tcog", np.interp(range(41), (0, peak, 40), (-1, 1, -1)))
    assert (time * 41, height) == pytest.approx(((peak + 40) / 3, 1 / 3), abs=0.01)


@given(st.lists(st.integers(0, 6), min_size=4, max_size=4))
def test_quantised_contours(bins):
    assert one_word("qcm", np.repeat(stats.norm.ppf((np.array(bins) + 0.5) / 7), 20)) == bins


@given(heights, st.floats(0.5, 2), st.floats(0.5, 2), st.integers(3, 17))
def test_piecewise_lines(knee, rise, fall, twentieths):
    expected = [knee - rise, knee, knee - fall, twentieths / 20]
    assert one_word("piecewise", np.interp(TIME, (0, expected[3], 1), expected[:3])) == pytest.approx(
        expected, abs=1e-6
    )


@given(st.lists(heights, min_size=4, max_size=4))
def test_bezier_curves(points):
    curve = np.array(points)[:, None]
    while len(curve) > 1:  # De Casteljau's construction
        curve = curve[:-1] * (1 - TIME) + curve[1:] * TIME
    assert one_word("bezier", curve[0]) == pytest.approx(points, abs=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_momel_finds_the_targets_of_a_spline_despite_consonants(seed):
    generator = np.random.default_rng(seed)
    times = np.cumsum([0, *generator.integers(28, 42, 7)])
    hertz = 150 * np.exp(np.tile([-1, 1], 4) * generator.uniform(0.12, 0.25, 8))
    f0 = np.zeros(times[-1])
    for t1, t2, h1, h2 in zip(times, times[1:], hertz, hertz[1:], strict=False):
        t = np.arange(t2 - t1) / (t2 - t1)
        f0[t1:t2] = np.where(t < 0.5, h1 + 2 * (h2 - h1) * t**2, h2 - 2 * (h2 - h1) * (1 - t) ** 2)
    assert momel.spline(times, hertz, len(f0)) == pytest.approx(f0)
    f0[times[2] + 12 :][:6] = np.nan
    f0[times[4] + 8 :][:3] *= 0.85
    when, height = momel.targets(f0)
    inner = (when > 14) & (when < times[-1] - 14)
    assert when[inner] == pytest.approx(times[1:-1], abs=3)
    assert height[inner] == pytest.approx(hertz[1:-1], rel=0.025)


@pytest.mark.parametrize("seed", range(8))
def test_fujisaki_commands(seed):
    generator, t = np.random.default_rng(seed), np.arange(440) / 100
    phrases = np.array([(-0.3, 0.5), (2.1, 0.4)]) + generator.uniform(-0.05, 0.05, (2, 2))
    accents = np.array([(0.3, 0.55, 0.35), (1.1, 1.4, 0.3), (2.6, 2.85, 0.4), (3.45, 3.75, 0.25)])
    accents += generator.uniform(-0.04, 0.04, accents.shape)

    def step(lag):
        return np.minimum(1 - (1 + 20 * lag.clip(0)) * np.exp(-20 * lag.clip(0)), 0.9)

    log_f0 = sum(a * 4 * (t - t0).clip(0) * np.exp(-2 * (t - t0).clip(0)) for t0, a in phrases)
    log_f0 += sum(a * (step(t - t1) - step(t - t2)) for t1, t2, a in accents)
    found = fujisaki.commands(90 * np.exp(log_f0))
    assert found.base == pytest.approx(90, rel=0.03)
    assert found.phrases[found.phrases[:, 1] > 0.08] == pytest.approx(phrases, abs=0.06)
    assert found.accents[found.accents[:, 2] > 0.08] == pytest.approx(accents, abs=0.04)


def test_summaries_slope_and_reset():
    z = np.concatenate([np.linspace(1, -0.9, 20), np.full(10, np.nan), np.full(20, 1.5)])
    sentence = spoken([(0, 0.25), (0.25, 0.5)], tracks_of(150 * np.exp(0.2 * z)))
    sentence.voice.pitch_scale = np.log(150), 0.2
    first, last = np.column_stack(list(measured("pitch", sentence).values()))
    assert first == pytest.approx([0.05, 1, -0.9, statistics.pstdev(z[:20]), -10, 1.5 - -0.7])
    assert np.isnan(last[-1])


def test_z_scores_do_not_depend_on_the_voices_height_or_the_recordings_level():
    f0, energy = 150 + 30 * np.sin(np.arange(100) / 9), -30 + 8 * np.cos(np.arange(100) / 7)
    low, high = (spoken([(0, 0.4), (0.5, 1)], tracks_of(f0 * k, energy + 10 * k)) for k in (1, 2))
    for family in ("pitch", "intensity", "wavelet"):
        np.testing.assert_allclose(*(list(measured(family, side).values()) for side in (low, high)), atol=1e-9)


def test_a_sine_answers_at_its_own_scale():
    rows = scalogram(np.sin(2 * np.pi * np.arange(800) / 40), np.array([5.0, 20, 80]))
    assert np.abs(rows[:, 300:500]).max(axis=1) == pytest.approx([np.exp(15 / 16) / 16, 1, 0], abs=0.01)


@pytest.mark.parametrize("word", [2, 5])
def test_the_wavelets_find_an_accented_word_and_a_pause(word):
    def found(accent, pause):
        starts = 30 * np.arange(9) + pause * (np.arange(9) > word)
        peaks = np.exp(-(((np.arange(270 + pause) - starts[:, None] - 15) / 10) ** 2))
        wave = peaks.sum(axis=0) + accent * peaks[word]
        f0, energy = np.where(wave > 0.05, 120 + 15 * wave, np.nan), -30 + 10 * np.log10(wave + 1e-3)
        return measured("wavelet", spoken(np.column_stack([starts, starts + 30]) / 100, tracks_of(f0, energy)))

    assert (found(1.5, 0)["prominence"].argmax(), np.nanargmax(found(0, 40)["boundary_strength"])) == (word, word)


def with_phones(words):
    """Words of phones with their lengths in ms. A number among the words is a pause."""
    spans, phones, now = [], [], 0
    for word in words:
        start = now
        for label, ms in word if isinstance(word, list) else [(None, word)]:
            phones.append((label, now, now := now + ms / 1000))
        spans += [(start, now)] * isinstance(word, list)
    columns = zip(*(phone for phone in phones if phone[0]), strict=True)
    return spoken(spans, timing=dict(zip(("phones", "phone_starts", "phone_ends"), columns, strict=True)))


def test_rhythm_worked_by_hand():
    words = [[("S", 50), ("T", 40), ("EY1", 100)], [("AW1", 60), ("T", 70)], 300, [("N", 20), ("AW1", 80)]]
    words += [[("spn", 500)], [("IY1", 120)]]
    # Vowels: 160, 80 and 120. Consonants: 90, 70 and 20, since the pause parts T from N.
    expected = [100 * 360 / 540, 40, 1300**0.5, 100 * (80 / 120 + 40 / 100) / 2]
    for family in ("rhythm", "speaker_rhythm"):
        assert [values[0] for values in measured(family, with_phones(words)).values()] == pytest.approx(expected)


def test_lengthening_is_measured_against_the_same_phone():
    sentence = with_phones([[("K", k), ("AE1", a), ("T", 60)] for k, a in ((40, 50), (80, 100), (160, 200), (80, 100))])
    found = measured("lengthening", sentence)
    z = np.array([-1, 0, 1, 0]) * 1.5**0.5
    assert found["vowel_lengthening"] == pytest.approx(z, abs=1e-9)
    assert found["rhyme_lengthening"] == pytest.approx(z / 2, abs=1e-9)
    assert found["phone_lengthening"] == pytest.approx(2 * z / 3, abs=1e-9)


def test_speaking_rate_stays_within_its_sentence():
    rate = syllables_per_second(np.array([0.1, 0.2, 0.3, 0.4, 0.5]), np.array([1, 1, 1, 2, 3]), np.array([4, 1]))
    assert rate == pytest.approx([3 / 0.6, 5, 5, 4 / 0.9, 6])


@pytest.mark.filterwarnings("error")
@settings(max_examples=60)
@given(st.lists(st.integers(1, 60), min_size=2, max_size=12), st.integers(0, 99), st.floats(0, 1), st.integers(10, 400))
def test_any_tracks_give_a_number_or_a_missing_value_for_each_word(steps, seed, unvoiced, frames):
    generator, edges = np.random.default_rng(seed), np.cumsum(steps) / 100
    f0 = np.where(generator.random(frames) < unvoiced, np.nan, 150 * np.exp(generator.normal(0, seed % 3 / 10, frames)))
    sentence = spoken(list(pairwise(edges)), tracks_of(f0, generator.uniform(-90, 0, frames)))
    for family in FAMILIES:
        values = np.array(list(measured(family, sentence).values()))
        assert values.shape[1] == len(steps) - 1
        assert not np.isinf(values).any()
