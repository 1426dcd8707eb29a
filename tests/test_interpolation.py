"""Interpolated word times are found, and generated times that vary are not taken for them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from projects import synthetic_words

from prosyntax.dataset.exclusions import write_exclusions
from prosyntax.dataset.gather import gather
from prosyntax.dataset.interpolation import are_interpolated
from prosyntax.errors import InputError
from prosyntax.files.schemas import Joined
from prosyntax.files.tables import from_rows


def corpus(seed, spread, step, per_recording=40, by_letters=False):
    """Two speakers with 200 sentences each, whose times are rounded to `step`. `spread` picks the interpolated."""
    generator, rows = np.random.default_rng(seed), []
    for n in range(400):
        sizes = generator.integers(1, 9, generator.integers(1, 15))
        seconds = 0.08 + generator.lognormal(-2, 0.7, len(sizes))
        if spread(n):
            shares = sizes if by_letters else np.ones(len(sizes))
            seconds = seconds.sum() * shares / shares.sum()
        edges = np.rint((generator.random() + np.append(0, np.cumsum(seconds))) / step) * step
        names = {"sentence_id": f"{n:03}", "speaker": str(n // 200), "recording": str(n // per_recording)}
        rows.append(names | {"words": ["a" * size for size in sizes], "starts": edges[:-1], "ends": edges[1:]})
    return from_rows(rows, Joined)


@settings(max_examples=20)
@given(st.integers(0, 999), st.sampled_from([0.001, 0.01, 0.02, 0.08]), st.sampled_from([1, 40]))
def test_times_in_frames_are_not_taken_for_interpolated(seed, step, per_recording):
    assert not are_interpolated(corpus(seed, lambda n: False, step, per_recording)).any()


@pytest.mark.parametrize("effect", [0, 1, 3])
def test_nor_is_the_synthetic_corpus(effect):
    rows = [row | {"recording": row["id"]} for row in synthetic_words(5000, effect)]
    assert not are_interpolated(from_rows(rows, Joined)).any()


@settings(max_examples=20)
@given(st.integers(0, 999), st.sampled_from([(0.001, False), (0.01, False), (0.001, True)]))
def test_an_interpolated_recording_goes_whole_and_its_speakers_others_stay(seed, kind):
    found = are_interpolated(corpus(seed, lambda n: 40 <= n < 160, kind[0], by_letters=kind[1]))
    assert np.flatnonzero(found).tolist() == list(range(40, 160))


def test_without_recordings_a_speakers_even_sentences_go():
    found = are_interpolated(corpus(0, lambda n: n < 70, 0.001, per_recording=1))
    assert (found[:70].all(), found[70:200].mean() < 0.15, found[200:].any()) == (True, True, False)


def test_they_are_left_out_with_their_reason_and_are_no_fault(tmp_path):
    found = gather([corpus(0, lambda n: n < 200, 0.001)], None)
    assert [(row["stage"], "interpolated" in row["reason"]) for row in found.excluded] == [("interpolated", True)] * 200
    write_exclusions(found.excluded, len(found.kept), 0, tmp_path / "excluded.csv", tmp_path / "log")
    everything = [corpus(0, lambda n: True, 0.001)]
    with pytest.raises(InputError, match="In every usable sentence"):
        gather(everything, None)
    assert len(gather(everything, None, drop_interpolated=False).kept) == 400
