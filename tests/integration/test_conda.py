"""`--sdm conda`, in the real environments. They are built here unless $SNAKEMAKE_CONDA_PREFIX has them."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from projects import SMALL_MODEL, Project
from shared import MODELS, clips, write_audio_corpus

from prosyntax.files import layout
from prosyntax.files.schemas import Tracks
from prosyntax.files.tables import read_rows

pytestmark = pytest.mark.integration
EXTRAS = {"praat": "parselmouth", "world": "pyworld"}


def tracks_of(corpus):
    return layout.SHARD_TRACKS.format(corpus=corpus, shard=0)


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    """From raw audio to the report, and the tracks of the same audio by the other trackers, with no `mfa` on PATH."""
    project = Project(tmp_path_factory.mktemp("conda") / "my speech é")
    write_audio_corpus(project.folder / "audio", clips(8, 4))
    audio = {"format": "audio", "path": "audio", "shards": 1}
    project.configure(
        corpora={"mine": audio} | {name: audio | {"tracks": {"pitch_tracker": name}} for name in EXTRAS},
        run=["mine"],
        conditions=["pitch_mean"],
        structures=["full"],
        controls=[],
        folds=2,
        compact=SMALL_MODEL,
        **MODELS,
    )
    folders = os.environ["PATH"].split(os.pathsep)
    project.environment["PATH"] = os.pathsep.join(own for own in folders if not shutil.which("mfa", path=own))
    project.run("--sdm", "conda")
    project.configure(run=list(EXTRAS))
    project.run(*map(tracks_of, EXTRAS), "--sdm", "conda")
    return project


def record_of(project, file):
    return project.record(Path(file).relative_to("results"))


def test_raw_audio_reaches_the_report(deployed):
    assert int(deployed.row("entropy", estimator="compact", condition="pitch_mean")["n"]) >= 30
    assert record_of(deployed, layout.SHARD_TIMINGS.format(corpus="mine", shard=0))["facts"]["mfa"] == "3.3.9"
    assert (deployed.folder / layout.REPORT).exists()
    deployed.prosyntax("verify")


@pytest.mark.parametrize("tracker", EXTRAS)
def test_the_other_trackers_run_in_their_own_environment(deployed, tracker):
    versions = record_of(deployed, tracks_of(tracker))["versions"]
    assert EXTRAS[tracker] in versions
    assert versions["python"].startswith("3.13.")
    usual, other = (
        np.concatenate([row["f0"] for row in read_rows(Tracks, deployed.folder / tracks_of(corpus))])
        for corpus in ("mine", tracker)
    )
    assert 0 < np.nanmedian(np.abs(other / usual - 1)) < 0.02
