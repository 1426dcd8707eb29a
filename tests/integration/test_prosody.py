"""Features and representations of real speech."""

import numpy as np
import pandas as pd
import pytest
from projects import corpus_for
from shared import MINI, SHARED, clips

from prosyntax.corpora.inventory import read_utterances
from prosyntax.files.downloads import download_hub_model
from prosyntax.files.ragged import flat
from prosyntax.files.schemas import Tracks, Utterance
from prosyntax.files.tables import write_rows
from prosyntax.language.words import letters
from prosyntax.mpm.probing.representations import store_representation
from prosyntax.mpm.probing.tasks import Material
from prosyntax.prosody import wavelet
from prosyntax.prosody.families import FAMILIES
from prosyntax.prosody.measuring import measure_family
from prosyntax.prosody.spoken import spoken_sentences
from prosyntax.prosody.tracks import pitch
from prosyntax.prosody.tracks.tracking import track

pytestmark = pytest.mark.integration
UNSET = dict.fromkeys(("start", "end", "channel", "reason"))


def table(name):
    return dict(list(pd.read_csv(MINI / name, sep="\t", quoting=3, keep_default_na=False).groupby("id")))


def test_prominence_agrees_with_labels_that_another_wavelet_method_made():
    times, labels = table("reference_words.tsv"), table("labels.tsv")
    chosen = [
        c for c in clips(37, 4) if list(map(letters, times[c.stem].word)) == list(map(letters, labels[c.stem].word))
    ]
    rows = [
        UNSET
        | {"id": clip.stem, "utterance": clip.stem, "speaker": clip.parts[-3], "audio": str(clip)}
        | {"starts": times[clip.stem].start.tolist(), "ends": times[clip.stem].end.tolist()}
        for clip in chosen
    ]
    tracks = [{"reason": None} | row for row in track(rows, pitch.praatfan, "speaker")]
    sentences = spoken_sentences(rows, tracks)
    ours = flat(
        measure_family(FAMILIES["wavelet"], wavelet.measure, [row["id"] for row in rows], sentences)["prominence"]
    )
    theirs = pd.to_numeric(np.concatenate([labels[clip.stem].prominence_real for clip in chosen]), errors="coerce")
    assert len(ours) > 1500
    assert pd.Series(ours).corr(pd.Series(theirs)) > 0.8


@pytest.fixture(scope="module")
def acted():
    """One actress's strong emotions, in which her pitch goes far above 330 Hz."""
    utterances = read_utterances(corpus_for(format="ravdess", path=SHARED / "data" / "ravdess" / "Actor_02").reading)
    return [row for row in utterances.to_pylist() if row["id"][9:17] == "02-01-01"]


@pytest.mark.parametrize(("tracker", "overall", "high"), [(pitch.praatfan, 0.97, 0.9), (pitch.world, 0.93, 0.7)])
def test_a_tracker_agrees_with_praat_on_emotional_speech(acted, tracker, overall, high):
    ours, praat = (np.concatenate([r["f0"] for r in track(acted, own, "speaker")]) for own in (tracker, pitch.praat))
    agrees = np.abs(ours / praat - 1) < 0.1
    assert agrees[~np.isnan(ours + praat)].mean() > overall
    assert agrees[praat > 340].mean() > high


def test_wav2vec2_from_the_hub_tells_speech_from_silence_frame_by_frame(acted, tmp_path):
    download_hub_model("facebook/wav2vec2-base-960h", tmp_path / "model")
    (tracks,) = track(acted[:1], pitch.praatfan, "speaker")
    write_rows([tracks], Tracks, tmp_path / "tracks")
    write_rows(acted[:1], Utterance, tmp_path / "manifests")
    files = Material([tmp_path / "tracks"], manifests=[tmp_path / "manifests"])
    store_representation("speech.w", files, tmp_path / "model", None, tmp_path / "stored.npy")
    vectors, voiced = np.load(tmp_path / "stored.npy").astype(float), ~np.isnan(tracks["f0"][::2])
    nearer = [np.linalg.norm(vectors - vectors[side].mean(axis=0), axis=1) for side in (voiced, ~voiced)]
    assert vectors.shape == (len(voiced), 768)
    assert ((nearer[0] < nearer[1]) == voiced).mean() > 0.75
