"""Whole corpora's and groups' estimates, as dots with intervals."""

from collections.abc import Callable
from itertools import zip_longest
from textwrap import fill

from matplotlib.figure import Figure

from prosyntax.analysis.names import capitalised, estimator_name, feature_name, spaced, structure_name
from prosyntax.config.conditions import LENGTH
from prosyntax.report.cells import Cells, corpus_title, grouped
from prosyntax.report.figures.labels import beyond, known, measure
from prosyntax.report.figures.marks import Lines, Naming, dots, limits, names_of, panels, with_legend
from prosyntax.report.figures.selection import Selection, distinct

_LINE_CHARACTERS, _TITLE_CHARACTERS = 32, 45


def _by_corpus_and_structure(rows: list[Cells], lines_of: Callable[[list[Cells]], Lines], series_of: Naming) -> Figure:
    corpora, series = list(grouped(rows, "corpus").values()), names_of(rows, series_of)
    lines = list(map(lines_of, corpora))
    n_columns = max(len(distinct(own, "structure")) for own in corpora)
    figure, grid = panels([own.height_in(len(series)) for own in lines], n_columns)
    for line, own, own_lines in zip(grid, corpora, lines, strict=True):
        for axes, part in zip_longest(line, grouped(own, "structure").values()):
            if not part:
                axes.remove()
                continue
            dots(axes, part, own_lines, series_of, series)
            axes.set(title=f"{corpus_title(part[0])}:\n{structure_name(part[0]['structure'])}", xlim=limits(rows))
            axes.tick_params(labelleft=axes is line[0])
    return with_legend(figure)


def _information_lines(rows: list[Cells]) -> Lines:
    return Lines(
        rows,
        lambda row: "by itself" if row["feature"] == LENGTH else fill(beyond(row), _LINE_CHARACTERS),
        lambda row: fill(capitalised(feature_name(row["feature"])), _LINE_CHARACTERS),
    )


def draw_information(selection: Selection) -> Figure:
    return _by_corpus_and_structure(selection.rows, _information_lines, measure)


def draw_entropy(selection: Selection) -> Figure:
    return _by_corpus_and_structure(
        selection.rows,
        lambda rows: Lines(rows, lambda row: known(row["condition"])),
        lambda row: estimator_name(row["estimator"]),
    )


def draw_groups(selection: Selection) -> Figure:
    parts, series = list(grouped(selection.rows, "by", "feature").values()), names_of(selection.peers, beyond)
    lines, n_columns = (
        [Lines(own, lambda row: fill(row["group"], _LINE_CHARACTERS)) for own in parts],
        min(2, len(parts)),
    )
    heights = [own.height_in(len(series)) for own in lines]
    figure, grid = panels([max(heights[at : at + n_columns]) for at in range(0, len(parts), n_columns)], n_columns)
    for axes, own, own_lines in zip(grid.flat, parts, lines, strict=False):
        dots(axes, own, own_lines, beyond, series)
        title = f"{capitalised(feature_name(own[0]['feature']))}, by {spaced(own[0]['by'])}"
        axes.set(title=fill(title, _TITLE_CHARACTERS), xlim=limits(selection.peers))
    for axes in grid.flat[len(parts) :]:
        axes.remove()
    return with_legend(figure)
