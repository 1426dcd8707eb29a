import numpy as np
import pytest
from voices import RATE, measured, spoken, sung, utterance

from prosyntax.prosody.families import FAMILIES
from prosyntax.prosody.tracks import pitch
from prosyntax.prosody.tracks.pitch import without_octave_errors
from prosyntax.prosody.tracks.tracking import track

GLIDE = np.concatenate([np.full(20, np.nan), np.geomspace(110, 190, 80), np.full(20, np.nan)])
WORLD = pytest.param("world", marks=pytest.mark.integration)  # Installing it needs a compiler.


def tracked(*utterances, tracker="praatfan"):
    return list(track(utterances, getattr(pitch, tracker), "speaker"))


@pytest.mark.parametrize("tracker", ["praatfan", "praat", WORLD])
@pytest.mark.parametrize(
    ("name", "rate", "subtype", "channels"),
    [
        ("a.wav", 8000, "PCM_16", 1),
        ("a.wav", 48000, "PCM_24", 2),
        ("a.wav", 22050, "FLOAT", 1),
        ("a.flac", 24000, None, 1),
        ("a.mp3", 44100, None, 2),
        ("a.ogg", 16000, None, 1),
    ],
)
def test_pitch_and_level_are_the_same_from_any_file(tmp_path, tracker, name, rate, subtype, channels):
    samples = np.tile(sung(GLIDE, rate)[:, None], channels)
    (row,) = tracked(utterance(tmp_path / name, samples, rate, subtype), tracker=tracker)
    assert row["f0"][25:95] == pytest.approx(GLIDE[25:95], rel=0.012)
    assert np.isnan(row["f0"][:15]).all()
    assert row["energy"][25:95] == pytest.approx(10 * np.log10((sung(GLIDE)[4000:15000] ** 2).mean()), abs=0.7)


def test_a_long_recording_has_no_seams_and_a_turn_comes_from_its_own_channel(tmp_path):
    f0 = 150 * np.exp(0.2 * np.sin(np.arange(6500) / 37))
    whole = utterance(tmp_path / "a.flac", np.column_stack([sung(f0), sung(f0 * 1.5)]), channel=0)
    left, right = tracked(whole, whole | {"id": "turn", "speaker": "bob", "channel": 1, "start": 40, "end": 42})
    assert left["f0"][5:-5] == pytest.approx(f0[5:-5], rel=0.01)
    assert (right["start"], right["f0"][5:-5]) == (40, pytest.approx(1.5 * f0[4005:4195], rel=0.01))


@pytest.mark.parametrize("hertz", [62, 480])
def test_the_range_follows_the_speaker(tmp_path, hertz):
    (row,) = tracked(utterance(tmp_path / "a.wav", sung(hertz * np.exp(0.05 * np.sin(np.arange(300) / 20)))))
    assert np.nanmedian(row["f0"]) == pytest.approx(hertz, rel=0.03)


def test_a_steady_voice_is_found_in_its_own_octave_anywhere_in_the_widest_range():
    for hertz in range(60, 680, 7):
        found = pitch.praatfan(sung(np.full(30, float(hertz))).astype(np.float32), pitch.WIDEST_RANGE)
        assert found[5:25] == pytest.approx(hertz, rel=0.01)


def test_voicing_goes_by_periodicity_and_not_by_loudness_or_an_offset(tmp_path):
    voice = sung(np.full(60, 140.0))
    noise = np.random.default_rng(0).normal(0, 0.25, len(voice))
    breathy = 0.1 * (voice + 0.7 * noise)
    (row,) = tracked(utterance(tmp_path / "a.wav", np.concatenate([voice, breathy, noise]) + 0.05, subtype="FLOAT"))
    assert row["f0"][65:115] == pytest.approx(140, rel=0.05)
    assert np.isnan(row["f0"][125:]).all()


@pytest.mark.parametrize("samples", [np.zeros(RATE), np.full(RATE // 10, 0.5)])
def test_a_flat_recording_has_no_pitch(tmp_path, samples):
    (row,) = tracked(utterance(tmp_path / "a.wav", samples))
    assert np.isnan(row["f0"]).all()


def test_octave_errors_are_repaired_and_a_wide_glide_is_kept():
    f0 = 140 + 10 * np.sin(np.arange(200) / 15)
    f0[90:100] = np.nan
    wrong = f0.copy()
    wrong[40:52] *= 2
    wrong[100:110] /= 2
    np.testing.assert_allclose(without_octave_errors(wrong), f0)
    glide = np.concatenate([np.full(80, 100), np.geomspace(100, 260, 12), np.geomspace(260, 100, 12), np.full(80, 100)])
    np.testing.assert_array_equal(without_octave_errors(glide), glide)


def test_bad_audio_has_a_reason(tmp_path):
    good = utterance(tmp_path / "a.wav", sung(GLIDE))
    (tmp_path / "b.wav").write_text("not audio")
    rows = tracked(good, good | {"id": "b", "audio": str(tmp_path / "b.wav")}, good | {"id": "c", "audio": None})
    assert [row.get("reason", "")[:13] for row in rows] == ["", "cannot decode", "no audio file"]


@pytest.mark.parametrize("family", [name for name, family in FAMILIES.items() if family.needs_audio])
def test_silent_unvoiced_clipped_short_and_cut_off_words_are_missing(tmp_path, family):
    voiced = sung(np.geomspace(120, 170, 40))
    noise = np.diff(np.random.default_rng(0).normal(0, 0.03, len(voiced) + 1))
    parts = [voiced, voiced, 0 * voiced, noise, (8 * voiced).clip(-1, 1), voiced, voiced]
    (row,) = tracked(utterance(tmp_path / "a.wav", np.concatenate(parts)))
    words = [(0, 0.4), (0.4, 0.8), (0.83, 1.17), (1.25, 1.55), (1.6, 2), (2.1, 2.12), (2.2, 2.5), (2.5, 3.5)]
    values = np.column_stack(list(measured(family, spoken(words, row)).values()))
    needs_pitch = family not in ("intensity", "wavelet")
    assert np.isnan(values).all(axis=1).tolist() == [False, False, True, needs_pitch, True, True, False, True]
    assert not np.isinf(values).any()


def test_slow_irregular_pulses_are_creak_and_steady_voice_is_not(tmp_path):
    pulses = np.zeros(RATE // 2)
    pulses[np.cumsum(np.random.default_rng(0).integers(180, 480, 20))] = 1
    ring = np.exp(-np.arange(200) / 50) * np.sin(2 * np.pi * 500 * np.arange(200) / RATE)
    samples = np.concatenate([sung(np.geomspace(190, 210, 150)), 0.4 * np.convolve(pulses, ring, "same")])
    (row,) = tracked(utterance(tmp_path / "a.wav", samples))
    modal, creaky = measured("creak", spoken([(0.1, 1.4), (1.55, 1.9)], row))["creak"]
    assert (modal, creaky > 0.7) == (0, True)
