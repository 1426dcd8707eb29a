"""Information along a scale: the sentence's length, the tree's depth, the word's position, the amount of training."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from prosyntax.analysis.names import capitalised, feature_name
from prosyntax.config.conditions import LENGTH, WORD
from prosyntax.report.cells import Cells, grouped
from prosyntax.report.figures.labels import beyond, measure
from prosyntax.report.figures.marks import (
    PER_SENTENCE,
    Lines,
    dodge,
    dots,
    few_ticks,
    limits,
    look,
    names_of,
    numbers,
    padded,
    panels,
    vertical_scale,
    whiskers,
    with_legend,
)
from prosyntax.report.figures.selection import Selection, distinct

_AGAINST = {"n_words": "Sentence length (words)", "depth": "Tree depth"}
_GIVENS = [LENGTH, WORD, "none"]
_CATEGORIES = {"label": "By phrase label", "kind": "By kind of symbol"}
_SYMBOLS = {"opening": "opening\nbracket", "closing": "closing\nbracket"}
_POOLED_GAP = 2.5
"""By so many positions the pooled ones stand apart from the last single one."""


def _feature(row: Cells) -> str:
    return feature_name(row["feature"])


def _title(row: Cells) -> str:
    return f"{capitalised(_feature(row))}: {measure(row)}"


def _band_and_bars(axes: Axes, rows: list[Cells]) -> None:
    """An estimator has two baselines at most. Only the interval beyond length is a band, so that none is hidden."""
    for (given,), own in grouped(rows, "given").items():
        x, index = numbers(own, "value"), _GIVENS.index(given)
        if given == LENGTH:
            low, high = numbers(own, "ci_low"), numbers(own, "ci_high")
            axes.fill_between(x, low, high, color=look(index)["color"], alpha=0.2, linewidth=0)
            axes.plot(x, numbers(own, "nats"), linewidth=0.8, label=beyond(own[0]), **look(index))
        else:
            whiskers(axes, x, own, index, label=beyond(own[0]), linestyle="", markersize=2.5)


def draw_pointwise(selection: Selection) -> Figure:
    models, peers = (grouped(rows, "estimator", "feature") for rows in (selection.rows, selection.peers))
    figure, grid = panels([1.15] * len(models), len(_AGAINST), sharey="row")
    for line, (key, own) in zip(grid, models.items(), strict=True):
        for axes, (against, name) in zip(line, _AGAINST.items(), strict=True):
            _band_and_bars(axes, [row for row in own if row["against"] == against])
            vertical_scale(axes, limits(peers[key]), PER_SENTENCE if axes is line[0] else "")
            reached = numbers((row for row in selection.peers if row["against"] == against), "value")
            axes.set(xlim=padded(np.append(reached, 0)), xlabel=name)
            axes.xaxis.set_major_locator(few_ticks(integer=True))
        line[0].set_title(_title(own[0]), loc="left")
    return with_legend(figure)


def draw_learning_curve(selection: Selection) -> Figure:
    models, peers = (grouped(rows, "estimator", "feature") for rows in (selection.rows, selection.peers))
    series = names_of(selection.peers, beyond)
    figure, grid = panels([1.15] * len(models))
    for axes, (key, own) in zip(grid.flat, models.items(), strict=True):
        for index, name in enumerate(series):
            if part := [row for row in own if beyond(row) == name]:
                x = np.log2(numbers(part, "training_share")) + dodge(index, len(series)) / 4
                whiskers(axes, x, part, index, label=name)
        vertical_scale(axes, limits(peers[key]), PER_SENTENCE)
        axes.set_xticks([-2, -1, 0], ["a quarter", "half", "all"])
        axes.set_title(_title(own[0]), loc="left")
        axes.set_xlabel("Share of the training sentences")
    return with_legend(figure)


def _is_pooled(row: Cells) -> bool:
    return row["category"].endswith("+")


def _place(row: Cells) -> float:
    return int(row["category"].rstrip("+")) + (_POOLED_GAP if _is_pooled(row) else 0)


def _by_position(axes: Axes, rows: list[Cells], peers: list[Cells], features: list[str]) -> None:
    """The pooled positions are a mean per word like the others, and no point of their line."""
    for index, name in enumerate(features):
        for is_pooled in (False, True):
            if own := [row for row in rows if _feature(row) == name and _is_pooled(row) == is_pooled]:
                x = np.array([_place(row) for row in own]) + dodge(index, len(features))
                whiskers(axes, x, own, index, label=name)
    ticks = {_place(row): row["category"] for row in peers if _is_pooled(row) or _place(row) in (1, 5, 10, 15)}
    axes.set_xticks(list(ticks), list(ticks.values()))
    for place in {_place(row) for row in peers if _is_pooled(row)}:
        axes.axvline(place - (1 + _POOLED_GAP) / 2, color="0.7", linewidth=0.6, linestyle=":")
    axes.set(xlim=(0, max(map(_place, peers), default=1) + 1.5), xlabel="Position in the sentence")
    vertical_scale(axes, limits(peers), "Nats per word")


def _category(row: Cells) -> str:
    return _SYMBOLS.get(row["category"], row["category"]) if row["by"] == "kind" else row["category"]


def draw_location(selection: Selection) -> Figure:
    models, peers = grouped(selection.rows, "estimator"), grouped(selection.peers, "by")
    ways = [by for by in _CATEGORIES if by in distinct(selection.rows, "by")]
    features = names_of(selection.peers, _feature)
    figure, grid = panels([1.8] * len(models), 1 + len(ways), width_ratios=[2, *[1] * len(ways)])
    for (first, *others), own in zip(grid, models.values(), strict=True):
        parts = grouped(own, "by")
        _by_position(first, parts.get(("position",), []), peers.get(("position",), []), features)
        first.set_title(capitalised(measure(own[0])), loc="left")
        for axes, by in zip(others, ways, strict=True):
            if part := parts.get((by,)):
                dots(axes, part, Lines(part, _category), _feature, features)
                axes.set(title=_CATEGORIES[by], xlim=limits(peers[by,]))
            else:
                axes.remove()
    return with_legend(figure)
