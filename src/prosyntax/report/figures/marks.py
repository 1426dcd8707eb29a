"""What all figures are made of. The colours are Okabe and Ito's, and series also differ in marker."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from prosyntax.files.ragged import Floats
from prosyntax.report.cells import Cells

COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_MARKERS = "os^Dv<>"
STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.titley": 1,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.titlesize": 10,
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "text.parse_math": False,
}
PAGE_WIDTH_IN = 7
_LEGEND_CHARACTERS = 125
PER_SENTENCE = "Nats per sentence"

Naming = Callable[[Cells], str]


def numbers(rows: Iterable[Cells], column: str) -> Floats:
    return np.array([float(row.get(column) or "nan") for row in rows])


def names_of(rows: Iterable[Cells], naming: Naming) -> list[str]:
    return list(dict.fromkeys(map(naming, rows)))


def padded(values: Floats) -> tuple[float, float]:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    margin = 0.05 * (high - low) or 0.5
    return low - margin, high + margin


def limits(rows: Sequence[Cells], value: str = "nats") -> tuple[float, float]:
    """A scale that holds zero, and these rows with their intervals."""
    return padded(np.concatenate([[0], *(numbers(rows, name) for name in (value, "ci_low", "ci_high", "true_nats"))]))


def few_ticks(integer: bool = False) -> MaxNLocator:
    """Each tick takes time to draw."""
    return MaxNLocator(5, steps=[1, 2, 5, 10], integer=integer)


def look(index: int) -> dict[str, Any]:
    return {"color": COLOURS[index % len(COLOURS)], "marker": _MARKERS[index % len(_MARKERS)], "markersize": 3}


def panels(heights_in: Sequence[float], n_columns: int = 1, **more: Any) -> tuple[Figure, Any]:
    """Rows of panels. Each row's title and axis come on top of its height."""
    figure = Figure((PAGE_WIDTH_IN, 0.3 + sum(heights_in) + 0.6 * len(heights_in)), layout="constrained")
    return figure, figure.subplots(len(heights_in), n_columns, squeeze=False, height_ratios=heights_in, **more)


def with_legend(figure: Figure) -> Figure:
    entries = {
        label: handle for axes in figure.axes for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if entries:
        lines = [label.splitlines() for label in entries]
        columns = max(1, _LEGEND_CHARACTERS // (8 + max(len(line) for own in lines for line in own)))
        figure.set_figheight(figure.get_figheight() + 0.17 * math.ceil(sum(map(len, lines)) / columns))
        figure.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=columns)
    return figure


def dodge(index: int, count: int) -> float:
    """How far from its place a series is drawn, so that no two hide each other."""
    return 0.7 * ((index + 0.5) / count - 0.5)


class Lines:
    """The lines of a dot plot: one for each label of these rows, under its heading if it has one."""

    def __init__(self, rows: Iterable[Cells], label_of: Naming, heading_of: Naming = lambda _: "") -> None:
        self._key = lambda row: (heading_of(row), label_of(row))
        keys = dict.fromkeys(map(self._key, rows))
        self.keys: list[tuple[str, str]] = []
        for heading in dict.fromkeys(heading for heading, _ in keys):
            self.keys += [(heading, "")] if heading else []
            self.keys += [key for key in keys if key[0] == heading]

    def place(self, row: Cells) -> int:
        return self.keys.index(self._key(row))

    def height_in(self, n_series: int) -> float:
        text_lines = 1 + max((label or heading).count("\n") for heading, label in self.keys)
        return len(self.keys) * (0.08 + max(0.12 * text_lines, 0.08 * n_series))

    def mark(self, axes: Axes) -> None:
        axes.set_yticks(range(len(self.keys)), [label or heading for heading, label in self.keys])
        for text, (_, label) in zip(axes.get_yticklabels(), self.keys, strict=True):
            text.set_fontweight("normal" if label else "bold")
        ruled = [y for y, (_, label) in enumerate(self.keys) if label]
        axes.hlines(ruled, 0, 1, "0.85", linewidth=0.3, transform=axes.get_yaxis_transform(), zorder=0)
        axes.set_ylim(len(self.keys) - 0.5, -0.5)
        axes.tick_params(axis="y", length=0)


def dots(axes: Axes, rows: Sequence[Cells], lines: Lines, series_of: Naming, series: list[str]) -> None:
    """A horizontal dot and interval for each row, with the true value where it is known."""
    for index, name in enumerate(series):
        if not (own := [row for row in rows if series_of(row) == name]):
            continue
        y = np.array([lines.place(row) for row in own]) + dodge(index, len(series))
        nats, low, high = (numbers(own, column) for column in ("nats", "ci_low", "ci_high"))
        axes.hlines(y, low, high, look(index)["color"], linewidth=1)
        axes.plot(nats, y, linestyle="", label=name, **look(index))
        if (bare := np.isnan(low)).any():
            axes.plot(nats[bare], y[bare], linestyle="", markerfacecolor="white", **look(index))
        if any(row.get("true_nats") for row in own):
            axes.plot(numbers(own, "true_nats"), y, "k|", markersize=6, label="true value")
    lines.mark(axes)
    axes.set_xlabel(PER_SENTENCE)
    axes.xaxis.set_major_locator(few_ticks())
    axes.axvline(0, color="0.5", linewidth=0.6)


def whiskers(axes: Axes, x: Floats, rows: Sequence[Cells], index: int, value: str = "nats", **line: Any) -> None:
    """Points on a line, each with its interval as a vertical bar."""
    axes.vlines(x, numbers(rows, "ci_low"), numbers(rows, "ci_high"), look(index)["color"], linewidth=0.7)
    axes.plot(x, numbers(rows, value), linewidth=0.8, **look(index) | line)


def vertical_scale(axes: Axes, scale: tuple[float, float], label: str) -> None:
    axes.set(ylim=scale, ylabel=label)
    axes.yaxis.set_major_locator(few_ticks())
    axes.axhline(0, color="0.5", linewidth=0.6)
