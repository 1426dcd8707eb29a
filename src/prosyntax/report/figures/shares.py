"""How each feature's information divides. Every number on it is a cell of the table `shares`."""

import textwrap
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from prosyntax.analysis.names import feature_name, structure_name
from prosyntax.analysis.shares import REST, UNDIVIDED
from prosyntax.config.conditions import LENGTH, WORD
from prosyntax.report.cells import Cells, corpus_title, fixed, grouped, is_recovered
from prosyntax.report.figures.labels import measure, with_minus
from prosyntax.report.figures.marks import PER_SENTENCE, few_ticks, padded, panels
from prosyntax.report.figures.selection import Selection, distinct

_PARTS = {
    REST: ("#0072B2", "beyond length\nand word identity"),
    WORD: ("#E69F00", "shared with\nword identity"),
    UNDIVIDED: ("#009E73", "beyond length,\nnot divided"),
    LENGTH: ("#BBBBBB", "sentence\nlength"),
}
"""From zero outwards, so that the part to quote can be compared between bars."""
_LINE_IN, _NAME_CHARACTERS, _TITLE_CHARACTERS = 0.15, 20, 42


def _stacked(rows: list[Cells]) -> Iterator[tuple[str, float, float]]:
    """Each part with its bar's start and length. Negative parts go left from zero, where they hide no other."""
    ends = {True: 0.0, False: 0.0}
    for row in sorted(rows, key=lambda row: list(_PARTS).index(row["part"])):
        nats = float(row["nats"])
        yield row["part"], ends[nats < 0], nats
        ends[nats < 0] += nats


def _name(rows: list[Cells]) -> str:
    return textwrap.fill(feature_name(rows[0]["feature"]), _NAME_CHARACTERS)


def _height_in(features: list[list[Cells]]) -> float:
    return _LINE_IN + len(features) * _LINE_IN * (1 + max(2, *(len(_name(rows).splitlines()) for rows in features)))


def _bars(axes: Axes, features: list[list[Cells]]) -> None:
    for y, rows in enumerate(features):
        for part, start, nats in _stacked(rows):
            axes.barh(y, nats, 0.6, start, color=_PARTS[part][0])
    axes.set_yticks(range(len(features)), list(map(_name, features)), fontsize=9)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.xaxis.set_major_locator(few_ticks())


def _signed(cell: str) -> str:
    return with_minus(fixed(cell))


def _numbers(axes: Axes, features: list[list[Cells]]) -> None:
    """A column for each part, with the interval under the estimate. Their heads are the legend."""
    parts = [part for part in _PARTS if any(part in distinct(rows, "part") for rows in features)]
    for x, part in enumerate(parts):
        axes.text(x, -0.6, _PARTS[part][1], ha="center", va="bottom")
        axes.hlines(-0.5, x - 0.46, x + 0.46, _PARTS[part][0], linewidth=4, clip_on=False)
    for y, rows in enumerate(features):
        for row in rows:
            x = parts.index(row["part"])
            axes.text(x, y, _signed(row["nats"]), ha="center", va="bottom", fontsize=9)
            if row["ci_low"]:
                span = f"{_signed(row['ci_low'])} to {_signed(row['ci_high'])}"
                axes.text(x, y + 0.05, span, ha="center", va="top", fontsize=7, color="0.3")
    axes.set_xlim(-0.5, len(parts) - 0.5)
    axes.set_axis_off()


def draw_shares(selection: Selection) -> Figure:
    corpora = [list(grouped(own, "feature").values()) for own in grouped(selection.rows, "corpus").values()]
    ends = [start + nats for features in corpora for rows in features for _, start, nats in _stacked(rows)]
    figure, grid = panels(list(map(_height_in, corpora)), 2, width_ratios=[1, 1], sharey="row")
    for (bars, cells), features in zip(grid, corpora, strict=True):
        _bars(bars, features)
        _numbers(cells, features)
        first = features[0][0]
        about = f"Information about {structure_name(first['structure'])}"
        title = [corpus_title(first), about, *([measure(first)] if is_recovered(first) else [])]
        bars.set_title("\n".join(textwrap.fill(line, _TITLE_CHARACTERS) for line in title), loc="left")
        bars.set(xlim=padded(np.array([0, *ends])), ylim=(len(features) - 0.5, -0.5), xlabel=PER_SENTENCE)
    return figure
