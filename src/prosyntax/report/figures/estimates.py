"""Whole corpora's and groups' estimates, as dots with intervals."""

from itertools import zip_longest
from textwrap import fill

from matplotlib.figure import Figure

from prosyntax.analysis.names import capitalised, estimator_name, feature_name, spaced, structure_name
from prosyntax.report.cells import Cells, corpus_title, grouped
from prosyntax.report.figures.labels import beyond, feature_and_given, known, measure
from prosyntax.report.figures.marks import Naming, dots, limits, names_of, panels, with_legend
from prosyntax.report.figures.selection import Selection, distinct

_TITLE_CHARACTERS = 45


def _height_in(labels: list[str], series: list[str]) -> float:
    lines = 1 + max(label.count("\n") for label in labels)
    return len(labels) * (0.1 + max(0.11 * lines, 0.08 * len(series)))


def _by_corpus_and_structure(rows: list[Cells], label_of: Naming, series_of: Naming) -> Figure:
    corpora, structures, series = grouped(rows, "corpus"), distinct(rows, "structure"), names_of(rows, series_of)
    labels = [names_of(own, label_of) for own in corpora.values()]
    figure, grid = panels([_height_in(own, series) for own in labels], len(structures))
    for line, own, own_labels in zip(grid, corpora.values(), labels, strict=True):
        for axes, part in zip_longest(line, grouped(own, "structure").values()):
            if not part:
                axes.remove()
                continue
            dots(axes, part, label_of, own_labels, series_of, series)
            axes.set(title=f"{corpus_title(part[0])}:\n{structure_name(part[0]['structure'])}", xlim=limits(rows))
            axes.tick_params(labelleft=axes is line[0])
    return with_legend(figure)


def draw_information(selection: Selection) -> Figure:
    by_feature = [row for own in grouped(selection.rows, "corpus", "feature").values() for row in own]
    return _by_corpus_and_structure(by_feature, feature_and_given, measure)


def draw_entropy(selection: Selection) -> Figure:
    return _by_corpus_and_structure(
        selection.rows, lambda row: known(row["condition"]), lambda row: estimator_name(row["estimator"])
    )


def draw_groups(selection: Selection) -> Figure:
    parts, series = list(grouped(selection.rows, "by", "feature").values()), names_of(selection.peers, beyond)
    n_columns = min(2, len(parts))
    heights = [_height_in(distinct(own, "group"), series) for own in parts]
    figure, grid = panels([max(heights[at : at + n_columns]) for at in range(0, len(parts), n_columns)], n_columns)
    for axes, own in zip_longest(grid.flat, parts):
        if not own:
            axes.remove()
            continue
        dots(axes, own, lambda row: row["group"], distinct(own, "group"), beyond, series)
        title = f"{capitalised(feature_name(own[0]['feature']))}, by {spaced(own[0]['by'])}"
        axes.set(title=fill(title, _TITLE_CHARACTERS), xlim=limits(selection.peers))
    return with_legend(figure)
