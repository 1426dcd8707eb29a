"""Each feature's mean before boundaries of each strength and kind."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from prosyntax.analysis.boundaries import KIND, STRENGTH, STRENGTHS
from prosyntax.analysis.names import capitalised, feature_name
from prosyntax.report.cells import Cells, grouped
from prosyntax.report.figures.marks import few_ticks, numbers, padded, panels, whiskers
from prosyntax.report.figures.selection import Selection, distinct

_END = STRENGTHS[-1]


def _scale(rows: list[Cells]) -> tuple[float, float]:
    """A time starts at zero. Any other feature may have its own origin, far from it."""
    values = [numbers(rows, name) for name in ("mean", "ci_low", "ci_high")]
    return padded(np.concatenate([*values, [0] if rows[0]["unit"] else []]))


def _points(axes: Axes, rows: list[Cells], categories: list[str], colour: int, linestyle: str = "") -> None:
    x = np.array([categories.index(row["category"]) for row in rows], float)
    whiskers(axes, x, rows, colour, "mean", linestyle=linestyle, marker="o", markersize=4)


def _by_strength(axes: Axes, rows: list[Cells]) -> None:
    """The sentence's end is no step of the same scale, so the line does not reach it."""
    _points(axes, [row for row in rows if row["category"] != _END], STRENGTHS, 0, "-")
    _points(axes, [row for row in rows if row["category"] == _END], STRENGTHS, 0)
    axes.set_xticks(range(len(STRENGTHS)), [*STRENGTHS[:-1], "last\nword"])
    axes.axvline(len(STRENGTHS) - 1.5, color="0.7", linewidth=0.6, linestyle=":")
    axes.set_xlim(-0.5, len(STRENGTHS) - 0.5)


def _by_kind(axes: Axes, rows: list[Cells], kinds: list[str]) -> None:
    _points(axes, rows, kinds, 1)
    axes.set_xticks(range(len(kinds)), kinds, rotation=30, ha="right", rotation_mode="anchor")
    axes.set_xlim(-0.5, max(1, len(kinds)) - 0.5)


def draw_boundaries(selection: Selection) -> Figure:
    features, peers = grouped(selection.rows, "feature"), grouped(selection.peers, "feature")
    kinds = distinct((row for row in selection.rows if row["by"] == KIND), "category")
    figure, grid = panels([1.1] * len(features), 2, width_ratios=[2, 3], sharey="row")
    for (left, right), (key, rows) in zip(grid, features.items(), strict=True):
        _by_strength(left, [row for row in rows if row["by"] == STRENGTH])
        _by_kind(right, [row for row in rows if row["by"] == KIND], kinds)
        label = ", ".join(filter(None, [capitalised(feature_name(*key)), rows[0]["unit"]]))
        left.set(ylim=_scale(peers[key]), ylabel=textwrap.fill(label, 20))
        left.yaxis.set_major_locator(few_ticks())
        for axes in (left, right):
            axes.grid(axis="y", linewidth=0.3, color="0.85")
    grid[-1, 0].set_xlabel("Phrases that end with the word")
    grid[-1, 1].set_xlabel("The largest phrase that ends with the word")
    return figure
