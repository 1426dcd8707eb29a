"""Figures for print, in Okabe and Ito's colours. Series also differ in marker or line."""

from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from prosyntax.config.conditions import CONTEXTS
from prosyntax.files.schemas import SPEAKER
from prosyntax.report.cells import (
    Cells,
    Tables,
    corpus_title,
    entropy_name,
    grouped,
    information_name,
    is_recovered,
    quantity,
)

COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_MARKERS = "os^Dv<>"
STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "text.parse_math": False,
}
_PAGE_WIDTH_IN = 7
_AXIS_NAMES = {"n_words": "Sentence length (words)", "depth": "Tree depth"}
_MOST_LABELS, _MOST_GROUPS = 8, 20


def _numbers(rows: Sequence[Cells], column: str) -> np.ndarray:
    return np.array([float(row[column] or "nan") for row in rows])


def _look(index: int) -> dict[str, Any]:
    return {"color": COLOURS[index % len(COLOURS)], "marker": _MARKERS[index % len(_MARKERS)], "markersize": 3}


def panels(n_rows: int, n_columns: int, row_height_in: float) -> tuple[Figure, Any]:
    figure = Figure((_PAGE_WIDTH_IN, 0.5 + row_height_in * n_rows), layout="constrained")
    return figure, figure.subplots(n_rows, n_columns, squeeze=False)


def with_legend(figure: Figure, rows: Sequence[Cells] = ()) -> Figure:
    entries = {
        label: handle for axes in figure.axes for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=min(4, len(entries)))
    if any(row["converged"] == "False" for row in rows):
        figure.suptitle("Some of these models had not converged; see the table's notes.", color=COLOURS[1])
    return figure


def _dots(
    axes: Axes,
    rows: Sequence[Cells],
    label_of: Callable[[Cells], str],
    series_of: Callable[[Cells], str],
    series: list[str],
    labels: Sequence[str] = (),
) -> None:
    """A horizontal dot and interval for each row, with the true value where it is known."""
    labels = labels or list(dict.fromkeys(map(label_of, rows)))
    for index, name in enumerate(series):
        if not (own := [row for row in rows if series_of(row) == name]):
            continue
        y = np.array([labels.index(label_of(row)) for row in own]) + 0.7 * ((index + 0.5) / len(series) - 0.5)
        axes.hlines(y, _numbers(own, "ci_low"), _numbers(own, "ci_high"), _look(index)["color"], linewidth=1)
        axes.plot(_numbers(own, "nats"), y, linestyle="", label=name, **_look(index))
        if any(row.get("true_nats") for row in own):
            axes.plot(_numbers(own, "true_nats"), y, "k|", markersize=8, label="true value")
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.grid(axis="y", linewidth=0.3)
    axes.axvline(0, color="0.5", linewidth=0.6)
    axes.set_xlabel("Nats per sentence")


def _lines(axes: Axes, rows: Sequence[Cells], x_of: Callable[[Cells], float], features: list[str]) -> None:
    """A line and band for each feature and baseline. The length-controlled one is solid."""
    for (feature, given), own in grouped(rows, "feature", "given").items():
        x, look = [x_of(row) for row in own], _look(features.index(feature))
        style = {"length": "-", "none": "--", "lexical": "-.", "word": "-."}.get(given, ":")
        fill = look["color"] if given == "length" else "white"
        axes.plot(
            x,
            _numbers(own, "nats"),
            linestyle=style,
            linewidth=1,
            markerfacecolor=fill,
            label=information_name(own[0]),
            **look,
        )
        axes.fill_between(
            x, _numbers(own, "ci_low"), _numbers(own, "ci_high"), color=look["color"], alpha=0.12, linewidth=0
        )
    axes.axhline(0, color="0.5", linewidth=0.6)
    axes.set_ylabel("Nats per sentence")


def _distinct(rows: Sequence[Cells], column: str) -> list[str]:
    return list(dict.fromkeys(row[column] for row in rows))


def _estimator(row: Cells) -> str:
    return f"recovered by {row['estimator']}" if is_recovered(row) else row["estimator"]


def _model_title(row: Cells) -> str:
    return f"{corpus_title(row)}, {_estimator(row)}, {row['structure']}"


def _by_corpus_and_structure(rows: list[Cells], label_of: Callable[[Cells], str]) -> Figure:
    corpora, structures = (_distinct(rows, name) for name in ("corpus", "structure"))
    groups = grouped(rows, "corpus", "structure")
    figure, grid = panels(len(corpora), len(structures), 0.7 + 0.19 * len(set(map(label_of, rows))))
    for axes, key in zip(grid.flat, product(corpora, structures), strict=True):
        if key not in groups:
            axes.set_axis_off()
            continue
        labels = list(dict.fromkeys(label_of(row) for row in rows if row["corpus"] == key[0]))
        _dots(axes, groups[key], label_of, _estimator, list(dict.fromkeys(map(_estimator, rows))), labels)
        axes.set_title(f"{corpus_title(groups[key][0])}, {key[1]}")
        axes.tick_params(labelleft=key == next(other for other in groups if other[0] == key[0]))
    return with_legend(figure, rows)


def _entropy(rows: list[Cells]) -> Figure:
    return _by_corpus_and_structure(rows, lambda row: entropy_name(row["condition"]))


def _information(rows: list[Cells]) -> Figure:
    prosodic = [row for row in rows if row["feature"] not in CONTEXTS[2:]]
    return _by_corpus_and_structure(prosodic or rows, quantity)


def _pointwise(rows: list[Cells]) -> Figure:
    rows = [row for row in rows if row["given"] in ("none", "length", "word")]
    models = grouped(rows, "estimator", "structure")
    figure, grid = panels(len(models), len(_AXIS_NAMES), 1.9)
    for line, own in zip(grid, models.values(), strict=True):
        for axes, (against, name) in zip(line, _AXIS_NAMES.items(), strict=True):
            points = [row for row in own if row["against"] == against]
            _lines(axes, points, lambda row: int(row["value"]), _distinct(rows, "feature"))
            axes.set(title=_model_title(own[0]), xlabel=name)
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return with_legend(figure, rows)


def _per_word(row: Cells) -> Cells:
    """So that a position which few words reach, or the last, which pools many, compares with the rest."""
    scale = int(row["n"]) / int(row["words"])
    return row | {name: str(scale * float(row[name] or "nan")) for name in ("nats", "ci_low", "ci_high")}


def _groups(rows: list[Cells]) -> Figure:
    """Of the first structure. The speakers are drawn only where they are the one grouping."""
    rows = [row for row in rows if row["structure"] == rows[0]["structure"]]
    rows = [row for row in rows if row["by"] != SPEAKER] or rows
    parts, series = grouped(rows, "by", "feature"), _distinct(rows, "given")
    keys, features = _distinct(rows, "by"), _distinct(rows, "feature")
    figure, grid = panels(
        len(keys),
        len(features),
        0.7 + 0.3 * min(_MOST_GROUPS, max(len(_distinct(own, "group")) for own in parts.values())),
    )
    for axes, (by, feature) in zip(grid.flat, product(keys, features), strict=True):
        own = parts.get((by, feature), [])
        shown = _distinct(sorted(own, key=lambda row: -int(row["n"])), "group")[:_MOST_GROUPS]
        _dots(
            axes,
            [row for row in own if row["group"] in shown],
            lambda row: row["group"],
            lambda row: f"given {row['given']}",
            [f"given {name}" for name in series],
        )
        axes.set_title(f"{corpus_title(rows[0])}: {feature}, by {by}")
    return with_legend(figure, rows)


def _location(rows: list[Cells]) -> Figure:
    rows = [row for row in rows if row["given"] == "length"]
    models, features = grouped(rows, "estimator", "structure"), _distinct(rows, "feature")
    series = list(dict.fromkeys(map(information_name, rows)))
    figure, grid = panels(len(models), 3, 2.1)
    for (by_position, by_kind, by_label), own in zip(grid, models.values(), strict=True):
        parts = {by: [row for row in own if row["by"] == by] for by in ("position", "kind", "label")}
        _lines(
            by_position, list(map(_per_word, parts["position"])), lambda row: int(row["category"].rstrip("+")), features
        )
        by_position.set(
            title=_model_title(own[0]), xlabel="Word position (20: all later words)", ylabel="Nats per word"
        )
        by_position.xaxis.set_major_locator(MaxNLocator(integer=True))
        if parts["kind"]:
            _dots(by_kind, parts["kind"], lambda row: row["category"], information_name, series)
        by_kind.set(title="Kind of symbol", visible=bool(parts["kind"]))
        largest_first = sorted(parts["label"], key=lambda row: -abs(float(row["nats"])))
        shown = _distinct(largest_first, "category")[:_MOST_LABELS]
        if shown:
            _dots(
                by_label,
                [r for r in largest_first if r["category"] in shown],
                lambda row: row["category"],
                information_name,
                series,
            )
            by_label.set_title("Phrase label (the largest)")
        else:
            by_label.set_axis_off()
    return with_legend(figure, rows)


def _learning_curve(rows: list[Cells]) -> Figure:
    rows = [row for row in rows if row["feature"] not in CONTEXTS[2:]]
    models = grouped(rows, "estimator", "structure")
    figure, grid = panels(len(models), 1, 2.1)
    for axes, own in zip(grid.flat, models.values(), strict=True):
        _lines(axes, own, lambda row: float(row["training_share"]), _distinct(rows, "feature"))
        axes.set(title=_model_title(own[0]), xlabel="Share of the training sentences", xticks=[0.25, 0.5, 1])
    return with_legend(figure, rows)


_FIGURES: dict[str, tuple[str, Callable[[list[Cells]], Figure]]] = {
    "entropy": ("entropy", _entropy),
    "information": ("information", _information),
    "groups": ("groups", _groups),
    "pointwise": ("pointwise_bins", _pointwise),
    "location": ("location", _location),
    "learning_curve": ("learning_curve", _learning_curve),
}


def write_figure(name: str, tables: Tables, files: Sequence[Path], dpi: int) -> None:
    """Draw `entropy`, say, or `pointwise.ami` for one corpus. With no data, the figure says why."""
    kind, _, corpus = name.partition(".")
    table, draw = _FIGURES[kind]
    rows = [row for row in tables[table] if corpus in ("", row["corpus"])]
    with mpl.rc_context(STYLE):
        if filled := [row for row in rows if row["nats"]]:
            figure = draw(filled)
        else:
            figure = Figure((_PAGE_WIDTH_IN, 0.6))
            reasons = "; ".join(_distinct(rows, "note")) or "skipped: no prosodic feature was run"
            figure.text(0.5, 0.5, f"{name} was {reasons}", ha="center", va="center", wrap=True)
        for file in files:
            figure.savefig(file, dpi=dpi, metadata={"CreationDate": None} if file.suffix == ".pdf" else None)
