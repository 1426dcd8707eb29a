"""Draw a figure by its name, and save it."""

from collections.abc import Callable, Mapping, Sequence
from multiprocessing import get_context
from pathlib import Path

import matplotlib as mpl
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from prosyntax.report.cells import Tables, corpus_title
from prosyntax.report.figures.boundaries import draw_boundaries
from prosyntax.report.figures.estimates import draw_entropy, draw_groups, draw_information
from prosyntax.report.figures.marks import COLOURS, PAGE_WIDTH_IN, STYLE
from prosyntax.report.figures.profiles import draw_learning_curve, draw_location, draw_pointwise
from prosyntax.report.figures.selection import Selection, selected, source_table
from prosyntax.report.figures.shares import draw_shares

_DRAWINGS: dict[str, Callable[[Selection], Figure]] = {
    "shares": draw_shares,
    "boundaries": draw_boundaries,
    "information": draw_information,
    "groups": draw_groups,
    "entropy": draw_entropy,
    "pointwise": draw_pointwise,
    "location": draw_location,
    "learning_curve": draw_learning_curve,
}


def drawn(name: str, tables: Tables) -> Figure:
    """`entropy`, say, or `pointwise.ami` for one corpus. With no data, the figure says why."""
    kind, _, corpus = name.partition(".")
    selection = selected(name, tables)
    if not selection.rows:
        figure = Figure((PAGE_WIDTH_IN, 0.6))
        figure.text(0.5, 0.5, selection.why_empty, ha="center", va="center", wrap=True)
        return figure
    figure, title = _DRAWINGS[kind](selection), [corpus_title(selection.rows[0])] if corpus else []
    if any(row["converged"] == "False" for row in selection.rows):
        figure.suptitle("\n".join([*title, "Some of these models had not converged."]), color=COLOURS[1])
    elif title:
        figure.suptitle(*title)
    return figure


def lay_out(figure: Figure) -> None:
    """Once and for all. Otherwise each saving would do it again, and draw the figure twice for that."""
    if engine := figure.get_layout_engine():
        FigureCanvasAgg(figure)
        engine.execute(figure)
        figure.set_layout_engine(None)


def write_figure(name: str, tables: Tables, files: Sequence[Path], dpi: int) -> None:
    with mpl.rc_context(STYLE):
        lay_out(figure := drawn(name, tables))
        for file in files:
            figure.savefig(file, dpi=dpi, metadata={"CreationDate": None} if file.suffix == ".pdf" else None)


def write_figures(files: Mapping[str, Sequence[Path]], tables: Tables, dpi: int, processes: int) -> None:
    """Each figure's files, by its name. The processes are forked, since a job's script cannot be run again."""
    tasks = [(name, {source_table(name): tables[source_table(name)]}, own, dpi) for name, own in files.items()]
    with get_context("fork").Pool(processes) as pool:
        pool.starmap(write_figure, tasks, chunksize=1)
