"""Probes, on synthesised speech and with a speech model of random weights."""

import numpy as np
import pandas as pd
import pytest
import soundfile
from projects import DEFAULTS, SMALL_MODEL, Project
from sklearn import metrics
from stand_in import write_random_speech_model
from voices import RATE, sung, write_tobi_corpus

from prosyntax.analysis.metrics import metric, scored
from prosyntax.mpm.probing.probes import Probe, Prober
from prosyntax.mpm.probing.settings import ProbeSchedule

SCHEDULE = {"steps": 60, "warm_up": 5, "learning_rate": 0.02, "width": 32, "folds": 2, "batch_size": 16}


def write_emotions(folder):
    """One "emotion" is steadily voiced, and the other comes in bursts."""
    generator = np.random.default_rng(0)
    for actor, emotion, take in np.ndindex(4, 2, 4):
        f0 = (120 + 20 * actor) * np.exp(0.1 * np.sin(np.arange(100) / 9 + generator.random()))
        f0[(np.arange(100) % 25 < 12 * emotion + 1)] = np.nan
        (folder / f"Actor_0{actor}").mkdir(parents=True, exist_ok=True)
        name = f"03-01-0{emotion + 1}-01-0{take // 2 + 1}-0{take % 2 + 1}-0{actor}.wav"
        soundfile.write(folder / f"Actor_0{actor}" / name, sung(f0), RATE)
    return {"format": "ravdess", "path": str(folder)}


def write_timit(folder):
    generator = np.random.default_rng(0)
    for speaker, sentence in np.ndindex(4, 6):
        (own := folder / "TRAIN" / "DR1" / f"MABC{speaker}").mkdir(parents=True, exist_ok=True)
        count = generator.integers(3, 10)
        f0 = np.tile([np.nan] * 12 + list(np.linspace(120, 140, 16)), count)
        soundfile.write(own / f"SX{sentence}.WAV", sung(f0), RATE, "PCM_16", format="NIST")
        spans = [(4480 * n, 4480 * n + 1920, 4480 * (n + 1)) for n in range(count)]
        (own / f"SX{sentence}.TXT").write_text(f"0 {4480 * count}" + " tea" * count)
        (own / f"SX{sentence}.WRD").write_text("".join(f"{a} {c} tea\n" for a, _, c in spans))
        (own / f"SX{sentence}.PHN").write_text("".join(f"{a} {b} t\n{b} {c} iy\n" for a, b, c in spans))
    return {"format": "timit", "path": str(folder)}


@pytest.fixture(scope="module")
def probed(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("probes") / "my probes é")
    corpora = {"sung": write_tobi_corpus(project.folder / "sung", 4, 10)}
    corpora |= {"acted": write_emotions(project.folder / "acted"), "read": write_timit(project.folder / "read")}
    tasks = {"syllables": "read", "boundary": "sung", "emotion": "acted"}
    project.configure(
        corpora=corpora,
        run=[],
        mpm={"steps": 4, "mask": 16, "dimensions": 3},
        probing=SCHEDULE | {"tasks": tasks, "representations": ["cwt", "mpm_16"], "probes": ["linear"]},
    )
    project.output = project.run("all", "supplement").stdout
    return project


def test_the_table_has_each_task_with_an_interval_and_the_papers_figure(probed):
    rows = {(row["task"], row["metric"]): row for row in probed.table("probes") if row["representation"] == "cwt"}
    assert float(rows["syllables", "ser"]["value"]) < 10
    assert float(rows["emotion", "wa"]["value"]) > 0.9
    assert float(rows["boundary", "f1"]["value"]) > 0.6  # Saying yes to every word would give 0.4.
    low, value, high = (float(rows["boundary", "f1"][column]) for column in ("ci_low", "value", "ci_high"))
    assert low < value < high
    assert (rows["syllables", "ser"]["published"], rows["emotion", "ua"]["published_corpus"]) == ("19.8", "RAVDESS")
    assert "Linear probe" in probed.output
    assert "Linear probe" in (probed.results / "report.html").read_text()
    assert len(probed.table("reconstruction")) == 9


def test_a_cell_is_traced_to_its_model_and_audio_and_no_fold_shares_a_speaker(probed):
    probed.prosyntax("verify")
    text = probed.prosyntax("explain", "probes", "representation=mpm_16", "metric=wa").stdout
    assert "results/mpm/16.safetensors" in text
    assert ".wav" in text
    for file in (probed.results / "probes").rglob("*.parquet"):
        assert pd.read_parquet(file).groupby("group").fold.nunique().max() == 1


def test_the_other_representations_and_the_feature_reuse_the_tracks_and_the_model(probed, tmp_path):
    project = probed.copy_to(tmp_path / "copy")
    names = ["raw", "mel", "untrained", str(write_random_speech_model(tmp_path / "tiny w2v"))]
    probing = project.config["probing"] | {"representations": names, "tasks": {"emotion": "acted"}}
    mpm = project.config["mpm"] | {"pretrain_on": ["acted", "read", "sung"]}
    project.configure(run=["sung"], probing=probing, mpm=mpm, conditions=["text+mpm"], text_encoder="scratch")
    project.configure(folds=2, compact=SMALL_MODEL, structures=["pos"])
    stored = [f"corpora/acted/representations/{name}.npy" for name in (*names[:3], "speech.tiny_w2v")]
    scores = "training/sung/compact/pos/text+mpm/fold0.repeat0.parquet"
    assert not any("tracks" in file or file.startswith("mpm/") for file in project.pending())
    project.run(*(f"results/{file}" for file in (*stored, scores)))
    assert [np.load(project.results / file).shape for file in stored] == [(3200, 3), (3200, 80), (3200, 96), (1600, 16)]
    feature = pd.read_parquet(project.results / "corpora" / "sung" / "features" / "mpm.parquet")
    assert np.concatenate(feature["z:mpm.3"]).std(ddof=1) == pytest.approx(1)
    assert np.isfinite(pd.read_parquet(project.results / scores)["nats"]).all()


@pytest.mark.parametrize("pools", [False, True])
def test_only_the_conformer_probe_reads_what_is_not_linear(pools):
    generator = np.random.default_rng(0)
    units = [generator.normal(size=(generator.integers(3, 9), 2)).astype(np.float32) for _ in range(400)]
    units = [np.abs(own) * np.sign(own[0]) for own in units]
    targets = [(own[: 1 if pools else None].prod(axis=1) > 0).astype(int) for own in units]

    def accuracy(kind, seen):
        prober = Prober(
            32 if kind == "conformer" else None,
            2,
            pools,
            ProbeSchedule(folds=2, steps=150, batch_size=16, learning_rate=0.005, warm_up=5),
        )
        prober.train(seen[:300], targets[:300], 0)
        return (np.concatenate(list(prober.answers(seen[300:]))) == np.concatenate(targets[300:])).mean()

    assert (
        accuracy("linear", [own[:1] for own in units] if pools else units) < 0.75 < 0.9 < accuracy("conformer", units)
    )


def test_the_default_conformer_probe_has_the_papers_five_million_weights():
    weights = sum(p.numel() for p in Probe(512, 2, DEFAULTS["probing"]["width"], False).parameters())
    assert weights == pytest.approx(5e6, rel=0.05)


def test_the_metrics_are_scikit_learns():
    generator = np.random.default_rng(0)
    truth, groups = generator.integers(1, 5, 300), np.arange(300) % 10
    said = np.where(generator.random(300) < 0.6, truth, generator.integers(1, 4, 300))
    expected = {
        "wa": metrics.accuracy_score(truth, said),
        "ua": metrics.balanced_accuracy_score(truth, said),
        "f1": metrics.f1_score(truth == 1, said == 1),
        "macro_f1": metrics.f1_score(truth, said, average="macro"),
        "ser": 100 * metrics.mean_absolute_percentage_error(truth, said),
        "correlation": np.corrcoef(truth, said)[0, 1],
    }
    for name, value in expected.items():
        cells = scored(metric(name, truth, said), [groups], 500, 0, "value")
        assert cells["ci_low"] < cells["value"] == pytest.approx(value)
