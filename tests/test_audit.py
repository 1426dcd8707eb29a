import json
import re
import shutil
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from prosyntax.errors import InputError
from prosyntax.files.hashing import file_sha256
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.results import Results
from prosyntax.provenance.verify import verify

CELL = ("information", "corpus=talk", "estimator=compact", "feature=duration", "given=length")
DURATION = "surprisal/talk/compact/full/duration.parquet"


@pytest.fixture
def moved(finished, tmp_path):
    return shutil.copytree(finished.results, tmp_path / "elsewhere")


def problems(root):
    return "\n".join(verify(Results(root))[1])


def test_explain_leads_from_a_cell_to_the_raw_files(finished):
    explained = json.loads(finished.prosyntax("explain", *CELL, "--json").stdout)
    length, duration = (sum(f["n"] * f["nats"] for f in source["folds"]) / 598 for source in explained["sources"])
    assert float(explained["row"]["nats"]) == pytest.approx(length - duration)
    scripts = {job["script"] for job in explained["jobs"]}
    assert {"tables", "collect", "train", "train_base", "feature", "join", "import_timings", "read"} <= scripts
    assert not any("/none" in job["output"] for job in explained["jobs"])
    text = finished.prosyntax("explain", *CELL).stdout
    for fact in (
        f"{file_sha256(finished.folder / 'words.tsv')[:16]} words.tsv",
        "fold 1:",
        "torch 2.",
        "seed 0",
        "cpu ",
        "modified ",
    ):
        assert fact in text


def test_an_ambiguous_filter_lists_the_candidates(finished):
    message = finished.prosyntax("explain", "information", "feature=duration", fails=True).stderr
    assert re.findall(r"given=(\w+)", message) == ["length", "word", "punctuation", "none", "length"]


def test_without_an_estimator_the_information_itself_is_explained(finished):
    explained = json.loads(finished.prosyntax("explain", "information", "given=word", "--json").stdout)
    (source,) = explained["sources"]
    assert float(explained["row"]["nats"]) == pytest.approx(sum(f["n"] * f["nats"] for f in source["folds"]) / 598)
    assert "estimator = reverse" in finished.prosyntax("explain", "information", "given=length").stdout


def test_a_part_of_the_corpus_is_explained_without_the_wholes_folds(finished):
    filters = ("pointwise_bins", "estimator=reverse", "given=length", "against=n_words", "value=5")
    text = " ".join(finished.prosyntax("explain", *filters).stdout.split())
    assert ("whose length in words is 5" in text, "fold 1:" in text) == (True, False)


def test_a_moved_folder_verifies_without_its_inputs(finished, moved):
    assert "all hashes agree" in finished.prosyntax("verify", "--results", str(moved)).stdout


def test_an_edited_cell_is_named_even_if_its_record_is_edited_too(moved):
    table, record = moved / "tables" / "entropy.csv", moved / "provenance" / "jobs" / "tables" / "entropy.csv.json"
    old = file_sha256(table)
    table.write_text(table.read_text().replace("duration,598,", "duration,598,1"))
    assert "results/tables/entropy.csv has changed" in problems(moved)
    record.write_text(record.read_text().replace(old, file_sha256(table)))
    assert "structure=full condition=duration: nats is '1" in problems(moved)


def test_edited_or_missing_surprisals_are_named(moved):
    write_table(read_table(moved / DURATION).drop_columns("steps"), moved / DURATION)
    assert f"results/{DURATION} has changed" in problems(moved)
    (moved / DURATION).unlink()
    assert "cannot be recomputed" in problems(moved)


def test_an_edited_figure_is_named(moved):
    (moved / "figures" / "entropy.pdf").write_text("another")
    assert "results/figures/entropy.pdf has changed" in problems(moved)


def test_results_older_than_their_inputs_are_stale(finished, tmp_path):
    project = finished.copy_to(tmp_path / "copy")
    trees = project.folder / "trees.tsv"
    trees.write_text(trees.read_text().replace("(VP", "(XP"))
    assert "trees.tsv has changed since it was read" in project.prosyntax("verify", fails=True).stdout
    project.run("results/corpora/talk/kept.parquet")
    assert "results/corpora/talk/structures/full.parquet is stale" in problems(project.results)


def test_the_crate_verifies_and_holds_no_text(finished, tmp_path):
    with zipfile.ZipFile(finished.results / "supplement.crate.zip") as crate:
        crate.extractall(tmp_path)
        names = set(crate.namelist())
    graph = json.loads((tmp_path / "ro-crate-metadata.json").read_text())["@graph"]
    assert {entry["@id"] for entry in graph if entry["@type"] == "File"} == names - {"ro-crate-metadata.json"}
    assert f"results/{DURATION}" in names
    assert problems(tmp_path / "results") == ""
    for name in names:
        text = (
            str(pq.read_table(tmp_path / name).to_pylist())
            if name.endswith(".parquet")
            else (tmp_path / name).read_text("latin-1")
        )
        assert not re.search(r"\b(friends|birds|mismatch)\b", text), name


def test_a_file_from_a_newer_release_is_refused(tmp_path):
    pq.write_table(pa.table({"a": [1]}, metadata={"prosyntax.format": "99"}), tmp_path / "new.parquet")
    with pytest.raises(InputError, match="newer release"):
        read_table(tmp_path / "new.parquet")
