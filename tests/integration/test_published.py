"""The paper's own held-out surprisals (Min et al., MIT licence), through the analyses."""

import pytest
from shared import SHARED

pytestmark = pytest.mark.integration

ENTROPY = {
    "none": 48.28,
    "pause": 46.3129,
    "duration": 46.727,
    "text": 13.0993,
    "text+pause": 13.996,
    "text+duration": 13.8278,
}
INFORMATION = {
    ("pause", "none"): (1.9671, 0),
    ("duration", "none"): (1.553, 0),
    ("text", "none"): (35.1808, 0),
    ("pause", "text"): (-0.8967, 3.27e-243),
    ("duration", "text"): (-0.7285, 1.65e-124),
}


def test_the_authors_figures_come_out(project):
    path = SHARED / "data" / "published" / "libritts_full_surprisal.csv.gz"
    project.configure(corpora={"paper": {"format": "surprisal", "path": str(path), "style": "planned"}})
    project.run()
    assert {row["condition"]: float(row["nats"]) for row in project.table("entropy")} == pytest.approx(
        ENTROPY, abs=6e-5
    )
    for (feature, given), (nats, p) in INFORMATION.items():
        row = project.row("information", feature=feature, given=given)
        assert (row["n"], float(row["nats"])) == ("43682", pytest.approx(nats, abs=6e-5))
        assert float(row["p_wilcoxon"]) == pytest.approx(p, rel=0.005, abs=1e-300)
