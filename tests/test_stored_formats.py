"""What a released version stored must still open whole.

stored/format1.tar.xz is the results folder of a tiny synthetic run, as commit a2e68e1 wrote it. format2.tar.xz is
one with `reverse` too, and format3.tar.xz is of the same configuration.
"""

import tarfile
from pathlib import Path

import pytest

from prosyntax.analysis.registry import compute_tables
from prosyntax.analysis.study import Study
from prosyntax.files.tables import read_table
from prosyntax.provenance.explain import explain
from prosyntax.provenance.results import Results
from prosyntax.provenance.verify import verify
from prosyntax.training.weights import load_weights


@pytest.fixture(params=[1, 2, 3])
def stored(request, tmp_path):
    with tarfile.open(Path(__file__).parent / "stored" / f"format{request.param}.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "results"


def test_every_format_verifies_and_explains(stored):
    cells, problems = verify(Results(stored))
    assert (cells > 1000, problems) == (True, [])
    explained = explain(Results(stored), "information", {"estimator": "compact", "feature": "pause", "given": "length"})
    assert {"train", "join", "read"} <= {job["script"] for job in explained["jobs"]}


@pytest.mark.parametrize("stored", [3], indirect=True)
def test_reverse_has_no_share_of_an_entropy_that_had_not_converged(stored):
    results = Results(stored)
    tables = compute_tables(Study(results.design, results.root))
    assert not any(row["converged"] for row in tables["entropy"])
    shares = {(row["estimator"], "uncertainty_coefficient" in row) for row in tables["information"]}
    assert shares == {("reverse", False), ("compact", True)}


def test_every_formats_tables_and_weights_open(stored):
    assert all(len(read_table(path)) for path in stored.rglob("*.parquet"))
    assert [len(load_weights(path)) > 5 for path in stored.rglob("*.safetensors")] == [True] * 4


def test_a_pickle_in_place_of_weights_is_never_run(tmp_path):
    (tmp_path / "weights").write_bytes(f"cos\nmkdir\n(V{tmp_path / 'ran'}\ntR.".encode())
    with pytest.raises(Exception, match="header"):
        load_weights(tmp_path / "weights")
    assert not (tmp_path / "ran").exists()
