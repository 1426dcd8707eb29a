"""What the figures draw, read back from their artists. The data are synthetic."""

import re

import numpy as np
import pytest
from matplotlib.collections import PolyCollection
from matplotlib.text import Text

from prosyntax.corpora.grammars import derivations
from prosyntax.provenance.results import Results
from prosyntax.report.captions import caption, title
from prosyntax.report.cells import read_tables
from prosyntax.report.figures.selection import figure_names
from prosyntax.report.figures.writing import drawn


@pytest.fixture(scope="module")
def tables(finished):
    return read_tables((finished.results / "tables").glob("*.csv"))


@pytest.fixture(scope="module")
def names(finished):
    return figure_names(Results(finished.results).design)


def texts(figure):
    return [text.get_text() for text in figure.findobj(Text) if text.get_text()]


def information(finished, estimator, given):
    return float(finished.row("information", estimator=estimator, feature="duration", given=given)["nats"])


def parts(tables, estimator):
    return {row["part"]: float(row["nats"]) for row in tables["shares"] if row["estimator"] == estimator}


def test_the_shares_add_up_to_one_estimators_own_cells(finished, tables):
    direct, decoded = parts(tables, "reverse"), parts(tables, "compact")
    assert direct["rest"] == pytest.approx(information(finished, "reverse", "word"))
    assert direct["word"] + direct["rest"] == pytest.approx(information(finished, "reverse", "length"))
    assert list(decoded) == ["length", "word_and_rest"]
    assert sum(decoded.values()) == pytest.approx(information(finished, "compact", "none"))


def test_the_share_of_length_is_the_grammars_entropy_of_length(finished):
    trees = derivations("attachment")
    chances = np.bincount([len(tree.states) for tree in trees], [tree.probability for tree in trees])
    truth = -sum(chance * np.log(chance) for chance in chances if chance)
    row = finished.row("shares", estimator="reverse", part="length")
    assert float(row["ci_low"]) < truth < float(row["ci_high"]) < float(row["ci_low"]) + 0.15


def bars(tables):
    return [(bar.get_x(), bar.get_width()) for bar in drawn("shares", tables).axes[0].patches]


def test_each_bar_and_number_of_shares_is_a_cell(tables):
    rest, word, length = map(parts(tables, "reverse").get, ("rest", "word", "length"))
    assert np.allclose(bars(tables), [(0, rest), (rest, word), (rest + word, length)])
    assert {f"{nats:.2f}" for nats in (rest, word, length)} <= set(texts(drawn("shares", tables)))


def test_a_word_that_raises_the_information_is_drawn_below_zero_and_named(tables):
    raised = {"nats": "-0.5", "ci_low": "-0.6", "ci_high": "-0.4"}
    changed = {"shares": [row | raised if row["part"] == "word" else row for row in tables["shares"]]}
    rest, length = map(parts(tables, "reverse").get, ("rest", "length"))
    assert np.allclose(bars(changed), [(0, rest), (0, -0.5), (rest, length)])
    assert ["knowing the word raises" in caption("shares", own) for own in (tables, changed)] == [False, True]


def test_a_decoders_shares_are_not_called_the_information(tables):
    alone = {"shares": [row for row in tables["shares"] if row["estimator"] == "compact"]}
    assert "recovered by the small decoder" in " ".join(texts(drawn("shares", alone)))
    assert ["decoder recovered" in caption("shares", own) for own in (tables, alone)] == [False, True]


def test_no_figure_or_caption_has_an_internal_name(tables, names):
    assert {"shares", "boundaries.talk", "information", "entropy", "pointwise.talk", "location.talk"} == set(names)
    for name in names:
        shown = " ".join([*texts(drawn(name, tables)), title(name), caption(name, tables).partition("tables/")[0]])
        assert "is empty" not in shown
        assert not re.search(r"\b(reverse|compact|full)\b|[IH]\(S|_", shown), name


@pytest.mark.parametrize("kind", ["boundaries", "pointwise", "location"])
def test_corpora_share_their_scales(tables, kind):
    def tripled(row):
        cells = {name: str(3 * float(row[name])) for name in ("nats", "mean", "ci_low", "ci_high") if row.get(name)}
        return row | cells | {"corpus": "loud"}

    def scales(corpus, own):
        return [(axes.get_xlim(), axes.get_ylim()) for axes in drawn(f"{kind}.{corpus}", own).axes]

    both = {name: [*rows, *map(tripled, rows)] for name, rows in tables.items()}
    assert scales("talk", both) == scales("loud", both) != scales("talk", tables)


def test_no_panel_has_two_bands(tables):
    bands = [len(axes.findobj(PolyCollection)) for axes in drawn("pointwise.talk", tables).axes]
    assert bands == [1] * 4


def test_the_pooled_positions_are_no_peak_and_stand_apart(tables):
    """Every word tells 0.1 nats, and most words are pooled."""
    reaching = {str(position): 100 for position in range(1, 20)} | {"20+": 3000}
    rows = [
        tables["location"][0]
        | {"by": "position", "category": category, "n": "100", "words": str(words)}
        | dict.fromkeys(("nats", "ci_low", "ci_high"), str(0.1 * words / 100))
        for category, words in reaching.items()
    ]
    single, pooled = (
        line for line in drawn("location.talk", {"location": rows}).axes[0].lines if line.get_marker() == "o"
    )
    assert [*single.get_ydata(), *pooled.get_ydata()] == pytest.approx([0.1] * 20)
    assert pooled.get_xdata()[0] > single.get_xdata()[-1] + 2


def test_a_learning_curve_has_every_baseline_at_every_share(tables):
    rows = [row | {"training_share": share} for row in tables["information"] for share in ("0.25", "0.5", "1.0")]
    figure = drawn("learning_curve.talk", {"learning_curve": rows})
    drawn_nats = [nats for axes in figure.axes for line in axes.lines[:-1] for nats in line.get_ydata()]
    assert sorted(drawn_nats) == sorted(float(row["nats"]) for row in rows if row["feature"] == "duration")


def test_an_empty_figure_says_why():
    tables = {"pointwise_bins": [{"corpus": "c", "nats": "", "note": "skipped: no value has 20 sentences"}]}
    assert texts(drawn("pointwise.c", tables)) == [caption("pointwise.c", tables)]
    assert caption("pointwise.c", tables) == "This figure is empty: no value has 20 sentences."
