"""The report's words, on stored results whose cells are then set by hand. The data are synthetic."""

import json
import re
import tarfile
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prosyntax.analysis.registry import TABLES
from prosyntax.config.installation import WORKFLOW_ROOT
from prosyntax.provenance.explain import stage_words
from prosyntax.provenance.meanings import PLACEHOLDER, _words, meanings_of
from prosyntax.provenance.results import Results
from prosyntax.report.findings.sections import sections
from prosyntax.report.methods.data import data_paragraph
from prosyntax.report.methods.jobs import Jobs
from prosyntax.report.methods.text import methods_of
from prosyntax.report.page.data import page_data
from prosyntax.report.page.tables import shown_tables
from prosyntax.report.prose import Number, joined, plain
from prosyntax.report.run import LEFT_OUT, Run, TableRow

PAUSE = {"estimator": "reverse", "feature": "pause"}
intervals = st.tuples(st.integers(-3000, 3000), st.integers(1, 3000)).map(lambda n: (n[0] / 2000, sum(n) / 2000))


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    with tarfile.open(Path(__file__).parent / "stored" / "format2.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    account = folder / "results" / "corpora" / "tiny" / "account.json"
    account.write_text(json.dumps(json.loads(account.read_text()) | {"too_few": False}))
    return folder / "results"


def run_of(root):
    return Run([root / "tables" / f"{name}.csv" for name in Results(root).tables], root / "study.json")


def with_interval(row, low, high, column="nats"):
    row.update({column: str((low + high) / 2), "ci_low": str(low), "ci_high": str(high)})


def add_row(run, table, **cells):
    blank = dict.fromkeys(TABLES[table].columns if table in TABLES else ["note"], "")
    run.tables[table].append(row := TableRow(blank | cells, table, len(run.tables[table])))
    return row


def topics(caveats):
    return [caveat.topic for caveat in caveats]


@settings(max_examples=60)
@given(intervals, intervals)
def test_a_claim_goes_no_further_than_its_intervals(stored, length, word):
    run = run_of(stored)
    with_interval(run.row("information", given="length", **PAUSE), *length)
    with_interval(run.row("information", given="word", **PAUSE), *word)
    (finding,) = sections(run)[0].findings
    assert ("carries information" in finding.claim) == (length[0] > 0 or word[0] > 0)
    assert ("even beyond word identity" in finding.claim) == (length[0] > 0 and word[0] > 0)
    assert ("times fewer" in plain(joined(finding.evidence))) == (length[0] > 0)
    for number in (part for part in joined(finding.evidence) if isinstance(part, Number) and not part.derived):
        shown, cell = (
            float(number.text.replace("\N{MINUS SIGN}", "-")),
            float(run.tables[number.table][number.row][number.column]),
        )
        assert shown == pytest.approx(cell, abs=0.00501)
        assert number.column != "ci_low" or cell <= 0 or shown > 0


@settings(max_examples=60)
@given(intervals, st.floats(0, 0.1))
def test_only_an_adjusted_test_makes_a_difference_and_the_higher_side_is_named(stored, interval, adjusted):
    run = run_of(stored)
    keys = {"structure": "full", "feature": "pause", "given": "length", "by": "corpus", "measures": "information"}
    row = add_row(run, "contrasts", first="ami", second="lj", p_cluster="1e-9", p_adjusted=str(adjusted), **keys)
    with_interval(row, *interval, "difference")
    (finding,) = sections(run)[1].findings
    higher = "ami" if sum(interval) >= 0 else "lj"
    assert (f"in {higher}, pause length told more" if adjusted < 0.05 else "No difference") in finding.claim
    gap, low, high = re.search(rf"{higher} lies (\S+) \[(\S+), (\S+)\]", plain(finding.evidence[0])).groups()
    assert float(low.replace("\N{MINUS SIGN}", "-")) <= float(gap) <= float(high)


def test_an_unconverged_decoder_gives_no_scale_and_no_claim(stored):
    run = run_of(stored)
    with_interval(run.row("information", given="length", **PAUSE), 0.3, 0.5)
    with_interval(text := run.row("information", estimator="compact", feature="pause", given="length"), 0.1, 0.2)
    text["given"] = "text"
    section = sections(run)[0]
    assert "uncertain" not in plain(joined(section.prose))
    assert section.findings[-1].claim.startswith("Nothing can be concluded")
    assert "Not converged" in topics(section.caveats)

    for row in (*run.rows("entropy"), text):
        row["converged"] = "True"
    section = sections(run)[0]
    assert "of the uncertainty that is left" in plain(section.findings[0].evidence[0])
    assert section.findings[-1].claim.startswith("Pause length helps the small decoder")
    assert "Not converged" not in topics(section.caveats)


def test_caveats_follow_from_the_run(stored):
    run = run_of(stored)
    assert topics(sections(run)[0].caveats) == ["Synthetic data", "Low with word identity fixed", "Not converged"]
    add_row(run, LEFT_OUT, corpus="tiny", stage="interpolated", count="1600")
    run.tables["corpus_statistics"][0]["grouping"] = "recording"
    run.row("information", given="word")["given"] = "pitch"
    with_interval(run.row("information", given="length", **PAUSE), 0.3, 0.5)
    section = sections(run)[0]
    assert topics(section.caveats)[1:3] == ["These speakers only", "Interpolated times"]
    assert topics(section.findings[0].caveats) == ["Word identity"]


def test_a_control_that_holds_nothing_fixed_is_no_evidence(stored):
    run = run_of(stored)
    assert "punctuation" not in plain(joined(sections(run)[0].prose))
    run.row("information", given="punctuation")["nats"] = "0.2"
    assert "Beyond sentence length and punctuation" in plain(joined(sections(run)[0].prose))


def test_the_methods_follow_the_records_and_cite_only_what_ran(stored):
    run = run_of(stored)
    before = methods_of(run, {"tiny": ["synthetic"]})
    assert all(words in before.markdown() for words in ("is synthetic", "in 2-fold", "Not all decoders converged"))
    assert before.cited == ["min2026", "molder2021", "prosyntax", "satterthwaite1946"]
    assert re.findall(r"@\w+\{(\w+),", before.bibtex()) == before.cited
    run.results.record("results/corpora/tiny/features/pause.parquet")["settings"]["method"]["arguments"][
        "final_pause"
    ] = True
    after = methods_of(run, {"tiny": ["libritts"]})
    assert ("except after" in before.markdown(), "except after" in after.markdown()) == (True, False)
    assert r"\citep{zen2019}" in after.latex()


def test_the_methods_name_the_models_that_the_jobs_read_without_their_folders(stored):
    def job(script, inputs, **entries):
        return {"script": script, "wildcards": {}, "inputs": dict.fromkeys(inputs), **entries}

    aligned = job("align", ["results/corpora/c/manifests/0.parquet", "/home/a/mine.zip"], facts={"mfa": "3.3.9"})
    parser = {"syntax": "dependency", "package": "default"}
    parsed = job("parse", ["resources/stanza/fr/dependency/default"], settings=parser, versions={"stanza": "1.15"})
    run = run_of(stored)
    run.results.design.corpora["tiny"] = run.results.design.corpora["tiny"].model_copy(update={"synthetic": False})
    text = plain(data_paragraph(run, run.tables["corpus_statistics"][0], Jobs([aligned, parsed]), None))
    assert "Montreal Forced Aligner 3.3.9 (McAuliffe et al., 2017), with mine.zip." in text
    assert "dependency trees by Stanza 1.15 (Qi et al., 2020), with its package default." in text


def test_an_event_is_predicted_only_if_its_interval_clears_guessing(stored):
    run = run_of(stored)
    run.tables["events"] = []
    for event, low in (("accent", 0.7), ("intonational", 0.55)):
        row = add_row(run, "events", corpus="radio", event=event, predictor="speech", majority_accuracy="0.6")
        with_interval(row, low, 0.8, "accuracy")
    (finding,) = sections(run)[-1].findings
    assert finding.claim == "For new speakers of radio, pitch accents can be predicted better than by guessing."


@pytest.mark.parametrize("name", TABLES)
def test_every_number_of_a_table_has_a_meaning_that_its_row_can_fill(name):
    kind = TABLES[name]
    cases = [{}, *(case.cells for case in _words().tables[name].when)]
    for cells, measures in product(cases, ("information", "recovered") if "measures" in kind.columns else [""]):
        meanings = meanings_of(name, cells | {"measures": measures}, 2)
        texts = [f"{meanings[c].says} {meanings[c].how} {meanings[c].formula}" for c in kind.values if c != "measures"]
        assert {column for column, _ in PLACEHOLDER.findall(" ".join(texts))} <= set(kind.columns)


def test_every_stage_that_is_worded_is_a_script():
    assert set(stage_words()) <= {script.stem for script in (WORKFLOW_ROOT / "workflow" / "scripts").glob("*.py")}


def test_a_huge_table_is_cut_short_but_keeps_the_rows_that_are_quoted(stored):
    run, count = run_of(stored), 40_000
    pattern = run.row("information", **PAUSE, given="length")
    for number in range(count):
        add_row(
            run, "groups", **{key: pattern.get(key, "") for key in TABLES["groups"].columns} | {"group": str(number)}
        )
    run.results.sources["groups"] = [run.results.sources["information"][0]] * count
    data = page_data(run, shown_tables(run), [("groups", count - 1)])
    groups, information = data["tables"]["groups"], data["tables"]["information"]
    assert 10_000 < len(groups["rows"]) < groups["total"] == count
    assert (groups["rows"][-1][0], len(information["rows"])) == (count - 1, information["total"])
    assert len(json.dumps(data, separators=(",", ":"))) < 3_500_000
