import shutil
import subprocess
import sys

import pytest
from projects import REPOSITORY, SMALL_MODEL, Project

pytestmark = pytest.mark.integration


def test_an_installed_copy_does_the_main_job_outside_the_checkout(tmp_path):
    """From a git URL, for which pip builds the wheel. The dependencies are this environment's."""
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(REPOSITORY, source, ignore=shutil.ignore_patterns(".*", "results", "resources", "logs"))
    for command in ("init", "add .", "-c user.name=test -c user.email=test@example.invalid commit -m copy"):
        subprocess.run(["git", *command.split()], cwd=source, check=True, capture_output=True)
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, f"git+{source.as_uri()}"], check=True
    )
    shutil.rmtree(source)

    outside = Project(tmp_path / "outside")
    outside.environment["PYTHONPATH"] = str(site)
    assert str(site / "prosyntax" / "bundled") in outside.call([site / "bin" / "prosyntax", "init", "study"]).stdout
    study = Project(outside.folder / "study")
    study.environment = outside.environment
    study.configure(
        corpora={"synthetic": {"sentences": 120}}, conditions=["length"], structures=["pos"], compact=SMALL_MODEL
    )
    assert "I(S;N)" in study.call([site / "bin" / "prosyntax", "run"]).stdout
    study.call([site / "bin" / "prosyntax", "verify"])
    assert (study.folder / "slurm" / "config.yaml").exists()
