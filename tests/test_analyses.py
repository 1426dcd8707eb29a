"""The follow-up analyses, on imported surprisals with planted answers. The data are synthetic."""

import numpy as np
import pandas as pd
import pytest
from problems import problem_of
from projects import Project

from prosyntax.analysis.design import Design
from prosyntax.analysis.information import information
from prosyntax.analysis.location import categories
from prosyntax.analysis.study import Study
from prosyntax.report.paper_tables import write_paper_table


def scores(seed, mean_length, gain):
    """Duration is worth `gain` + 0.1 a word beyond length, and 0.5 more in a disfluent sentence.

    Beyond the text both features seem worth 0.3, and duration does even beyond the punctuated text.
    """
    generator = np.random.default_rng(seed)
    n_words = 1 + generator.poisson(mean_length, 4000)
    disfluent = generator.random(4000) < n_words / 40
    frame = pd.DataFrame(
        {"sentence_id": range(4000), "speaker": np.arange(4000) % 40, "n_words": n_words, "disfluent": disfluent}
    )
    frame["fold"], frame["depth"] = frame.speaker % 5, n_words // 2
    frame["length"] = 10.0 + 3 * n_words
    frame["none"] = frame.length + 2
    frame["duration"] = frame.length - gain - 0.1 * n_words - 0.5 * disfluent + generator.normal(0, 0.3, 4000)
    frame["pause"] = frame.length - 0.4
    frame["pause+duration"] = frame.duration - 0.1
    for context in ("text", "punctuated_text"):
        frame[context] = frame.length / 4
        frame[f"{context}+duration"] = frame[context] - generator.normal(0.3, 1, 4000)
        frame[f"{context}+pause"] = frame[context] - generator.normal(0.3 * (context == "text"), 1, 4000)
    return frame


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("imported"))
    frames = {
        "talk": scores(0, 9, 1),
        "read": scores(1, 16, 0.25),
        "bare": scores(2, 9, 1)[["sentence_id", "fold", "none", "pause"]],
    }
    for name, frame in frames.items():
        frame.to_csv(project.folder / f"{name}.csv", index=False)
    styles = {"talk": "spontaneous", "read": "planned", "bare": None}
    project.configure(
        corpora={name: {"format": "surprisal", "path": f"{name}.csv", "style": styles[name]} for name in frames}
    )
    project.run()
    project.frames = frames
    return project


def duration_row(project, table, **more):
    row = project.row(table, **{"corpus": "talk", "feature": "duration", "given": "length"} | more)
    return {key: float(cell) for key, cell in row.items() if cell[-1:].isdigit()}


def test_information_is_the_difference_of_two_entropies(imported):
    talk, row = imported.frames["talk"], duration_row(imported, "information")
    assert row["nats"] == pytest.approx((talk.length - talk.duration).mean())
    assert row["uncertainty_coefficient"] == pytest.approx(row["nats"] / talk.length.mean())
    assert duration_row(imported, "information", given="none")["nats"] == pytest.approx(row["nats"] + 2)
    assert duration_row(imported, "redundancy", feature="pause+duration")["nats"] == pytest.approx(0.3)


def test_an_imports_shares_are_what_it_recovered_and_need_its_length(imported):
    parts = {
        part: imported.row("shares", corpus="talk", feature="pause", part=part) for part in ("length", "word_and_rest")
    }
    assert [float(row["nats"]) for row in parts.values()] == pytest.approx([2, 0.4])
    assert imported.row("shares", corpus="bare")["note"] == "skipped: the import has no condition length"
    assert imported.row("boundaries", corpus="talk")["note"].startswith("skipped")


def test_a_text_cell_is_no_finding_if_its_null_is_not_zero(imported):
    design = Design.model_validate_json((imported.results / "study.json").read_text())
    parsed = design.corpora["talk"].model_copy(update={"automatic_trees": True})
    rows = information.compute(Study(design.model_copy(update={"corpora": {"talk": parsed}}), imported.results))
    pause, duration = (
        next(r for r in rows if (r["feature"], r["given"]) == (f, "text")) for f in ("pause", "duration")
    )
    assert pause["ci_low"] > 0
    assert (duration["ci_low"], duration["p_cluster"], duration["note"][:10]) == (None, None, "NO FINDING")


def test_correlations(imported):
    talk, row = imported.frames["talk"], duration_row(imported, "correlations", against="depth")
    assert row["ci_low"] < row["r"] == pytest.approx(talk.depth.corr(talk.length - talk.duration))


def test_matching_takes_length_out_of_the_difference_between_styles(imported):
    unmatched = [duration_row(imported, "information", corpus=name)["nats"] for name in ("talk", "read")]
    row = duration_row(imported, "style_matching")
    assert unmatched[0] - unmatched[1] < 0.1
    assert row["ci_low"] < 0.75 < row["ci_high"] < row["ci_low"] + 0.15
    assert row["resample_sd"] > 0


def test_disfluency_with_and_without_length_held_equal(imported):
    def gap(matched_on):
        fluent, disfluent = (
            duration_row(imported, "disfluency", matched_on=matched_on, subset=s) for s in ("fluent", "disfluent")
        )
        return disfluent["nats"] - fluent["nats"], disfluent["words"] - fluent["words"]

    assert gap("none")[0] > 0.58
    assert gap("length") == pytest.approx((0.5, 0), abs=0.03)
    fit = duration_row(imported, "disfluency_regression")
    assert (fit["length_slope"], fit["disfluent_nats"]) == pytest.approx((0.1, 0.5), abs=0.03)
    assert fit["delta_r2"] > 0.1


def test_what_an_import_lacks_stays_empty_with_the_reason(imported):
    row = imported.row("information", corpus="bare", feature="pause", given="length")
    assert (row["nats"], row["note"]) == ("", "skipped: the import has no condition length")
    assert "no column disfluent" in imported.row("disfluency", corpus="bare", given="none", matched_on="none")["note"]
    assert (imported.results / "figures" / "pointwise.bare.pdf").exists()


def test_published_figures_stand_beside_the_runs_and_nowhere_else(imported):
    row = imported.row("published", table="information", column="nats", corpus="talk", feature="duration", given="none")
    assert (row["published"], row["published_corpus"]) == ("3.45", "CANDOR")
    assert float(row["this_run"]) == duration_row(imported, "information", given="none")["nats"]


def test_the_paper_tables_have_the_length_controlled_figure_beside_each(imported):
    table = pd.read_csv(imported.results / "tables" / "paper" / "table3.csv").set_index(["Corpus", "Quantity"])
    assert table.loc["talk", "I(S;pause)"][["Recovered", "Recovered given N"]].astype(float).tolist() == [2.4, 0.4]


def test_names_stay_text_in_latex_and_markdown(tmp_path):
    row = {
        "corpus": "a_b",
        "estimator": "50%",
        "structure": "$(x)|<i>",
        "synthetic": "True",
        "condition": "text",
        "nats": "-1",
        "converged": "False",
    }
    files = {suffix: tmp_path / suffix for suffix in ("csv", "md", "tex")}
    write_paper_table("table2", {"entropy": [row]}, **files)
    assert (
        r"a\_b (synthetic) & 50\% & \$(x)\textbar{}\textless{}i\textgreater{} & $-$1.00! \\" in files["tex"].read_text()
    )
    assert r"| a\_b (synthetic) | 50% | $(x)\|\<i\> | -1.00! |" in files["md"].read_text()


def test_symbols_are_placed_by_word_kind_and_phrase():
    sentence = {
        "id": "s",
        "words": ["She's", "in"],
        "tree": "(S (NP (PRP She)) (VP (VBZ 's) (RP in)))",
        "starts": [0, 1],
        "ends": [1, 2],
    }
    found = {
        by: " ".join(names[c] for c in codes[:11])
        for by, (codes, names) in categories(problem_of([sentence] * 2).targets).items()
    }
    assert found["label"] == "ROOT S NP NP NP VP VP VP VP S ROOT"
    assert found["position"] == "1 1 1 1 1 2 1 2 2 2 2"
    assert found["kind"].startswith("opening opening opening tag closing")
