"""The decoders' training curves, which the page draws from the jobs' records and not from a table."""

import base64
import io
import math
from collections import defaultdict
from collections.abc import Iterable

import matplotlib as mpl

from prosyntax.analysis.names import estimator_name, structure_name
from prosyntax.provenance.recording import Record
from prosyntax.report.figures.labels import known
from prosyntax.report.figures.marks import COLOURS, PER_SENTENCE, STYLE, few_ticks, look, panels, with_legend
from prosyntax.report.figures.writing import lay_out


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
