"""Pictures for the report: training curves, and example sentences."""

import base64
import io
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

import matplotlib as mpl
import numpy as np

from prosyntax.analysis.names import estimator_name, structure_name
from prosyntax.files.schemas import FRAME_S, Row, Tracks
from prosyntax.provenance.recording import Record
from prosyntax.report.figures.labels import known
from prosyntax.report.figures.marks import COLOURS, PER_SENTENCE, STYLE, few_ticks, look, panels, with_legend
from prosyntax.report.figures.writing import lay_out
from prosyntax.syntax.trees import CLOSE, linearise

_WORD_WIDTH, _LEVEL_HEIGHT, _CONTOUR_HEIGHT = 76, 30, 70


def png_address(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def training_curves(jobs: Iterable[Record]) -> str | None:
    """Validation surprisal after each epoch, one line per training job."""
    runs = [job for job in jobs if job["script"] == "train" and "@" not in job["wildcards"]["estimator"]]
    if not runs:
        return None
    models = defaultdict(list)
    for job in runs:
        models[tuple(job["wildcards"][key] for key in ("corpus", "estimator", "structure"))].append(job)
    conditions, n_columns = sorted({job["wildcards"]["condition"] for job in runs}), min(3, len(models))
    with mpl.rc_context(STYLE):
        figure, grid = panels([1.9] * math.ceil(len(models) / n_columns), n_columns, sharey=True)
        for axes, (corpus, estimator, structure) in zip(grid.flat, sorted(models), strict=False):
            for job in models[corpus, estimator, structure]:
                condition, curve = job["wildcards"]["condition"], job["facts"]["curve"][1:]
                index = conditions.index(condition)
                line = look(index) | {"linewidth": 0.8, "linestyle": "-" if index < len(COLOURS) else "--"}
                axes.plot(range(1, len(curve) + 1), curve, label=known(condition), **line)
            title = "\n".join([corpus, structure_name(structure), estimator_name(estimator)])
            axes.set(title=title, xlabel="Passes")
            axes.xaxis.set_major_locator(few_ticks(integer=True))
        for axes in grid[:, 0]:
            axes.set_ylabel(PER_SENTENCE)
        for axes in grid.flat[len(models) :]:
            axes.remove()
        lay_out(with_legend(figure))
        figure.savefig(buffer := io.BytesIO(), format="png", dpi=130)
    return png_address(buffer.getvalue())


def contour_layout(sentence: Row, tracks: Tracks) -> Row | None:
    """The voiced stretches of a sentence's F0 as lines, with each word's frames spread over that word's place."""
    times = tracks["start"] + np.arange(len(tracks["f0"])) * FRAME_S
    starts, ends, f0 = np.array(sentence["starts"]), np.array(sentence["ends"]), np.array(tracks["f0"])
    word = (np.searchsorted(starts, times, side="right") - 1).clip(0)
    shown = np.flatnonzero((times >= starts[word]) & (times < ends[word]) & ~np.isnan(f0))
    if len(shown) < 2:
        return None
    x = (word + (times - starts[word]) / (ends - starts)[word]) * _WORD_WIDTH
    low, high = f0[shown].min(), f0[shown].max()
    y = _CONTOUR_HEIGHT * np.log(high / f0) / (np.log(high / low) or 1)
    runs = np.split(shown, np.flatnonzero(np.diff(shown) > 1) + 1)
    lines = [" ".join(f"{x[at]:.1f},{y[at]:.1f}" for at in run) for run in runs]
    return {"lines": lines, "low": round(low), "high": round(high), "height": _CONTOUR_HEIGHT}


def tree_layout(tree: str, words: Sequence[str]) -> Row:
    """Coordinates of a tree's labels and branches, with each terminal above its spoken word."""
    symbols, advance = linearise(tree, words)
    nodes, branches = [], []
    stack: list[tuple[str, list[tuple[float, int]]]] = [("", [])]
    word, within, deepest = -1, 0, 0
    for symbol, begun in zip(symbols, advance, strict=True):
        if symbol[0] == "(":
            stack.append((symbol[1:], []))
            continue
        if symbol == CLOSE:
            label, children = stack.pop()
            x = (children[0][0] + children[-1][0]) / 2
        else:
            word, within = word + begun, 0 if begun else within + 1
            label, children, x = symbol, [], (word + 0.5 + 0.42 * within) * _WORD_WIDTH
        y = len(stack) * _LEVEL_HEIGHT - 14
        deepest = max(deepest, y)
        nodes.append((label, x, y, not children))
        branches += [(x, y + 4, child_x, child_y - 12) for child_x, child_y in children]
        stack[-1][1].append((x, y))
    return {"nodes": nodes, "branches": branches, "floor": deepest + _LEVEL_HEIGHT, "step": _WORD_WIDTH}
