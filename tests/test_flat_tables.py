"""results/exports, and the supplement's paths."""

import csv
import gzip
import json
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from projects import Project, synthetic_words, write_word_table

from prosyntax.errors import InputError
from prosyntax.files.flat_csv import syntactic, write_flat_csv
from prosyntax.files.tables import write_table
from prosyntax.provenance.private_paths import PrivatePaths, refuse_paths_in

AWKWARD = ["NA", "T", "true", "007", "7", "1e5", ".5", "=1+1", "-x", "@a", "'em", '"', 'a\\"b', "a,b\nc", " ", "é中#"]


def exported(project, unit, corpus="talk"):
    path = project.results / "exports" / corpus / f"{unit}.csv.gz"
    return pd.read_csv(path, keep_default_na=False, na_values=["NA"])


@pytest.fixture(scope="module")
def grouped(tmp_path_factory):
    """Speakers that look like numbers, awkward metadata, absolute paths, and an import beside them."""
    root = tmp_path_factory.mktemp("grouped")
    project, data = Project(root / "study"), root / "secret name"
    data.mkdir()
    sentences = synthetic_words(160, effect=3)
    for number, sentence in enumerate(sentences):
        sentence["speaker"] = ["7", "007", "NA1", "T"][number % 4]
    write_word_table(data, sentences)
    metadata = {"sentence_id": [s["id"] for s in sentences], "part": ["big"] * 120 + ["small"] * 40}
    metadata |= {"âge (years)": ["31", "NA"] * 80, "depth": "F", "code": ["1.1", "1.10"] * 80}
    pd.DataFrame(metadata).to_csv(data / "metadata.csv", index=False)
    scores = {"sentence_id": range(40), "fold": [0, 1] * 20, "none": np.arange(40) + 9, "pause": np.arange(40) / 2}
    pd.DataFrame(scores).to_csv(data / "scores.csv", index=False)
    files = {
        "path": str(data / "words.tsv"),
        "trees": "../secret name/trees.tsv",
        "metadata": str(data / "metadata.csv"),
    }
    corpora = {"talk": {"format": "word_table", "group_by": ["part"], **files}}
    corpora["other"] = {"format": "surprisal", "path": str(data / "scores.csv")}
    project.configure(corpora=corpora, estimators=["reverse"], structures=["full"], conditions=["pause"], controls=[])
    exports = [f"results/exports/{name}/sentences.csv.gz" for name in corpora]
    project.run(*exports, "supplement")
    return project


def test_every_estimate_is_the_mean_of_its_column(finished, grouped):
    for project, corpus in ((finished, "talk"), (grouped, "talk"), (grouped, "other")):
        sentences, expected = exported(project, "sentences", corpus), {}
        for table, keys in (("information", ["feature", "given"]), ("entropy", ["condition"])):
            for row in (row for row in project.table(table) if row["corpus"] == corpus and row["nats"]):
                expected[".".join([table, *(row[key] for key in ("estimator", "structure", *keys))])] = float(
                    row["nats"]
                )
        assert expected
        assert sentences.filter(regex=r"^(information|entropy)\.").mean().to_dict() == pytest.approx(expected)


def test_words_add_up_to_their_sentences_and_have_their_features(finished):
    sentences, words = exported(finished, "sentences").set_index("sentence_id"), exported(finished, "words")
    by_sentence = words.groupby("sentence_id")
    names = list(words.filter(like="information.reverse."))
    assert len(names) == 3
    np.testing.assert_allclose(by_sentence[names].sum(), sentences[names], atol=1e-4)
    np.testing.assert_allclose(by_sentence.pause.mean(), sentences["mean.pause"], rtol=1e-6)
    assert by_sentence.position.max().equals(sentences.n_words)
    assert by_sentence.word.agg(" ".join).tolist() == sentences.text.tolist()
    for side in ("opened", "closed"):
        shallow = sentences.depth <= 5
        assert by_sentence[f"phrases_{side}"].sum()[shallow].equals(sentences.n_phrases[shallow])
    stored = pd.read_parquet(finished.results / "corpora" / "talk" / "words.parquet")
    np.testing.assert_allclose(words[["start", "duration", "pause"]], stored[["start", "duration", "pause"]], atol=1e-6)


def test_groups_have_their_own_models_values_and_metadata_keeps_its_meaning(grouped):
    name, sentences, words = (
        "groups.reverse.full.pause.length.part",
        *(exported(grouped, u) for u in ("sentences", "words")),
    )
    cell = float(grouped.row("groups", by="part", group="big")["nats"])
    assert sentences[name].mean() == pytest.approx(cell) == pytest.approx(words[name].sum() / 120, abs=1e-6)
    for table in (sentences, words):
        assert table[name].isna().equals(table.part == "small")
        assert set(table.speaker) == {"'7", "'007", "NA1", "T"}
        assert (table["âge__years_"].mean(), set(table.code), set(table.metadata_depth)) == (
            31,
            {"'1.1", "'1.10"},
            {"'F"},
        )


@given(texts=st.lists(st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=["Cs"])), min_size=1))
def test_text_comes_back_and_is_never_a_formula(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "text.csv.gz"
    write_flat_csv([("text", pa.array(texts))], path)
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        cells = [row["text"] for row in csv.DictReader(file)]
    assert [cell.removeprefix("'") for cell in cells] == texts
    assert not any(cell.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r")) for cell in cells)


@pytest.mark.integration
def test_r_reads_the_tables_as_they_are(grouped, tmp_path):
    names = ["a b", "a-b", "if", "1st", "_x", "âge", "年齢", "x²", ""]
    columns = [("text", pa.array([*AWKWARD, None])), ("sex", pa.array(["F"] * len(AWKWARD) + [None]))]
    columns += [("id", pa.array(["07", "7"] * (len(AWKWARD) // 2) + ["7.0"]))]
    columns += [(name, pa.array([0.25] * len(AWKWARD) + [np.nan])) for name in names]
    write_flat_csv(columns, tmp_path / "awkward.csv.gz")
    script = r"""
        options(warn = 2)
        files <- commandArgs(TRUE)
        d <- read.csv(files[1]); words <- read.csv(files[2])
        writeLines(names(d), "names.txt")
        writeLines(sub("^'", "", head(d$text, -1)), "text.txt", sep = "\036")
        stopifnot(is.na(tail(d$text, 1)), is.character(d$sex), length(unique(d$id)) == 3)
        stopifnot(sapply(d[-(1:3)], function(x) is.numeric(x) && sum(is.na(x)) == 1))
        stopifnot(length(unique(words$speaker)) == 4, is.logical(words$disfluent), is.numeric(words$pause))
        cat(sum(words$information.reverse.full.pause.length) / length(unique(words$sentence_id)))
    """
    (tmp_path / "read.R").write_text(script)
    files = ["awkward.csv.gz", grouped.results / "exports" / "talk" / "words.csv.gz"]
    nats = subprocess.check_output(["env", "LC_ALL=C.UTF-8", "Rscript", "read.R", *files], cwd=tmp_path)
    assert float(nats) == pytest.approx(float(grouped.row("information", corpus="talk")["nats"]), abs=1e-5)
    assert (tmp_path / "names.txt").read_text().split() == syntactic(name for name, _ in columns)
    assert (tmp_path / "text.txt").read_text().split("\036")[:-1] == AWKWARD


def test_the_supplement_holds_no_path_and_can_still_be_audited(grouped, tmp_path):
    with zipfile.ZipFile(grouped.results / "supplement.crate.zip") as crate:
        crate.extractall(tmp_path)
    assert "secret name" in json.dumps(grouped.record("corpora/talk/manifests/0.parquet"))
    for file in filter(Path.is_file, tmp_path.rglob("*")):
        text = pd.read_parquet(file).to_csv() if file.suffix == ".parquet" else file.read_text("latin-1")
        assert not any(part in text for part in ("secret name", str(grouped.folder.parent), str(grouped.checkout))), (
            file
        )
    assert {file.name for file in tmp_path.glob("results/methods.*")} == {"methods.md", "methods.tex", "methods.bib"}
    reader = Project(tmp_path)
    reader.prosyntax("verify")
    assert (
        "elsewhere/1/"
        in reader.prosyntax("explain", "information", "corpus=other", "feature=pause", "given=none").stdout
    )


def test_hidden_paths_stay_distinct():
    record = {"/a/ann/1.wav": "x", "/a/bob/1.wav": ["/a/ann/2.wav", str(Path.home()), "data/1.wav", 3]}
    hidden = {"elsewhere/1/1.wav": "x", "elsewhere/2/1.wav": ["elsewhere/1/2.wav", "elsewhere/3", "data/1.wav", 3]}
    assert PrivatePaths().hidden_in(record) == hidden


def test_ids_that_are_paths_stop_the_supplement(tmp_path):
    write_table(pa.table({"vowel": ["/a/"], "sentence_id": ["/home/ann/1.wav"]}), tmp_path / "covariates.parquet")
    with pytest.raises(InputError, match="the sentence_id '/home/ann"):
        refuse_paths_in(tmp_path / "covariates.parquet")
