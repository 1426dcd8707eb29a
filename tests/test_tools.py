"""The tools that pip does not install by itself, and the script that runs pip."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import numpy as np
import pytest
import soundfile
import yaml
from projects import REPOSITORY, corpus_for

from prosyntax.planning.doctor.aligner import SUPPORTED, aligner
from prosyntax.provenance.versions import mfa_version


def write_program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def stand_in_mfa(folder, *packages):
    """An `mfa` that only fails, with conda's records of these packages. Returns a PATH that begins with it."""
    write_program(folder / "bin" / "mfa", "exit 1")
    (folder / "conda-meta").mkdir()
    for package in packages:
        (folder / "conda-meta" / f"{package}-build_0.json").touch()
    return f"{folder / 'bin'}:{os.environ['PATH']}"


@pytest.mark.parametrize(
    ("packages", "verdict", "reason"),
    [
        (["montreal-forced-aligner-3.3.9", "kalpy-0.9.2"], "ok", "3.3.9 is on PATH"),
        (["montreal-forced-aligner-3.3.5", "kalpy-0.8.2"], "ok", "3.3.5 is on PATH"),
        (["montreal-forced-aligner-3.3.9", "kalpy-0.10.0"], "MISSING", "kalpy 0.10.0, which is too new"),
        (["montreal-forced-aligner-2.2.17"], "MISSING", "MFA 2.2.17, which is not supported"),
        (["montreal-forced-aligner-3.30.0"], "MISSING", "MFA 3.30.0, which is not supported"),
        ([], "MISSING", "does not start"),
    ],
)
def test_only_a_supported_aligner_passes(tmp_path, monkeypatch, request, packages, verdict, reason):
    monkeypatch.setenv("PATH", stand_in_mfa(tmp_path, *packages))
    mfa_version.cache_clear()
    request.addfinalizer(mfa_version.cache_clear)
    found, sentence = aligner([corpus_for(format="libritts", subsets=["dev-clean"])])
    assert (found, reason in sentence) == (verdict, True)
    assert aligner([])[0] != "MISSING"


def test_the_conda_environment_has_the_supported_aligner():
    environment = yaml.safe_load((REPOSITORY / "workflow" / "envs" / "mfa.yaml").read_text())
    assert set(map("=".join, SUPPORTED.items())) <= set(environment["dependencies"])


def test_the_conda_environment_has_every_dependency_that_a_job_may_import():
    needed = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["dependencies"]
    listed = yaml.safe_load((REPOSITORY / "workflow" / "envs" / "prosyntax.yaml").read_text())["dependencies"][-1][
        "pip"
    ]
    needed, listed = ({re.split("[<>=]", line)[0] for line in lines} for lines in (needed, listed))
    for_planning = {name for name in needed if name.startswith("snakemake")} | {"rich"}
    for_listing = {"pylangacq", "pympi-ling", "webvtt-py"}
    assert needed - listed == for_planning | for_listing


def test_a_run_and_the_doctor_refuse_an_old_aligner_and_a_missing_tracker(project, tmp_path):
    (project.folder / "audio").mkdir()
    soundfile.write(project.folder / "audio" / "a.wav", np.zeros(16000), 16000)
    (project.folder / "audio" / "a.txt").write_text("Hello.")
    (tmp_path / "pyworld.py").write_text("raise ModuleNotFoundError('not installed')")
    project.environment = {
        "PATH": stand_in_mfa(tmp_path / "mfa", "montreal-forced-aligner-2.2.17"),
        "PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path]),
    }
    corpus = {"format": "audio", "path": "audio", "speaker": "ann"}
    project.configure(corpora={"mine": corpus}, conditions=["pitch"], tracks={"pitch_tracker": "world"})
    for said in (project.run(fails=True).stderr, project.prosyntax("doctor", fails=True).stdout):
        assert "MFA 2.2.17, which is not supported" in said
        assert "pip install pyworld" in said
    assert not (project.folder / "logs" / "mine").exists()


@pytest.mark.parametrize(("old", "succeeds"), [("path/python3", True), (".venv/bin/python", False)])
def test_the_installer_goes_by_the_python_in_an_existing_venv(tmp_path, old, succeeds):
    """Two scripts stand in for the Pythons: the new one does whatever it is asked, and the old one nothing."""
    shutil.copytree(REPOSITORY / "bin", tmp_path / "bin")
    (tmp_path / "pyproject.toml").touch()
    for python in ("path/python3", ".venv/bin/python"):
        write_program(tmp_path / python, f"exit {int(python == old)}")
    environment = {"PATH": f"{tmp_path / 'path'}:{os.environ['PATH']}"}
    done = subprocess.run([tmp_path / "bin" / "install"], env=environment, capture_output=True, text=True)
    assert (done.returncode == 0, "Delete .venv" in done.stderr) == (succeeds, not succeeds)
    assert (tmp_path / ".venv" / "installed-base").exists() == succeeds
