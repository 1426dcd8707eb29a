"""Which figures a run has, and which rows each one draws. The plan and the captions read this too."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from prosyntax.analysis.design import Design
from prosyntax.config.conditions import CONTEXTS, LENGTH, WORD, has_shuffled
from prosyntax.files.schemas import SPEAKER
from prosyntax.report.cells import Cells, Tables, grouped

MOST_CATEGORIES, MOST_GROUPS = 10, 20
FEWEST_AT_POSITION = 20
"""The words that must reach a position for it to be drawn."""


def figure_names(design: Design) -> list[str]:
    """In the order in which to show them. A name with a dot is one corpus's figure."""
    if not (corpora := design.corpora):
        return []
    trained = [name for name, corpus in corpora.items() if not corpus.imported]
    names = ["shares", *(f"boundaries.{name}" for name in trained if design.features.get(name)), "information"]
    names += [f"groups.{name}" for name in trained if any(own.by for own in corpora[name].measurements)]
    names += ["entropy"] if any(corpus.runs for corpus in corpora.values()) else []
    names += [*(f"pointwise.{name}" for name in corpora), *(f"location.{name}" for name in trained)]
    names += [f"learning_curve.{name}" for name in trained if design.learning_curve]
    return names


def distinct(rows: Iterable[Cells], column: str) -> list[str]:
    return list(dict.fromkeys(row[column] for row in rows))


def _first(rows: list[Cells], *columns: str) -> list[Cells]:
    return next(iter(grouped(rows, *columns).values()), [])


def _prosodic(rows: list[Cells]) -> list[Cells]:
    """What the text tells would dwarf the rest."""
    return [row for row in rows if row["feature"] not in CONTEXTS[2:]] or rows


def _followed_up(rows: list[Cells]) -> list[Cells]:
    """Of each estimator's first structure, and without the shuffled features."""
    rows = [row for row in rows if not has_shuffled(row["feature"])] or rows
    return [row for own in grouped(rows, "estimator").values() for row in _first(own, "structure")]


def _given(rows: list[Cells], *givens: str) -> list[Cells]:
    return [row for row in rows if row["given"] in givens]


def _leading(rows: list[Cells], column: str, size: Callable[[Cells], float], count: int) -> list[Cells]:
    """The rows of the `count` values of a column that have the largest rows, in that order."""
    parts = grouped(sorted(rows, key=size, reverse=True), column)
    return [row for own in list(parts)[:count] for row in rows if (row[column],) == own]


def _boundaries(rows: list[Cells]) -> list[Cells]:
    kinds = [row for row in rows if row["by"] == "kind"]
    strengths = [row for row in rows if row["by"] == "strength"]
    return strengths + _leading(kinds, "category", lambda row: int(row["words"]), MOST_CATEGORIES)


def _groups(rows: list[Cells]) -> list[Cells]:
    """The speakers are drawn only where they are the one grouping."""
    rows = _first(rows, "structure")
    by_key = grouped([row for row in rows if row["by"] != SPEAKER] or rows, "by")
    return [row for own in by_key.values() for row in _leading(own, "group", lambda row: int(row["n"]), MOST_GROUPS)]


def _per_word(row: Cells) -> Cells:
    """So that a position which few words reach, or the last, which pools many, compares with the rest."""
    scale = int(row["n"]) / int(row["words"])
    return row | {name: row[name] and str(scale * float(row[name])) for name in ("nats", "ci_low", "ci_high")}


def _location(rows: list[Cells]) -> list[Cells]:
    shown = []
    for (_, by), own in grouped(_followed_up(_given(rows, LENGTH)), "estimator", "by").items():
        if by == "position":
            shown += [_per_word(row) for row in own if int(row["words"]) >= FEWEST_AT_POSITION]
        else:
            shown += _leading(own, "category", lambda row: abs(float(row["nats"])), MOST_CATEGORIES)
    return shown


def _learning_curve(rows: list[Cells]) -> list[Cells]:
    return _followed_up([row for row in rows if row["feature"] not in CONTEXTS] or rows)


@dataclass(frozen=True)
class _Source:
    """`select` picks among one corpus's rows that have a `value`."""

    table: str
    select: Callable[[list[Cells]], list[Cells]] = list
    value: str = "nats"


_SOURCES = {
    "shares": _Source("shares", lambda rows: _first(rows, "estimator", "structure")),
    "boundaries": _Source("boundaries", _boundaries, "mean"),
    "information": _Source("information", _prosodic),
    "groups": _Source("groups", _groups),
    "entropy": _Source("entropy"),
    "pointwise": _Source("pointwise_bins", lambda rows: _followed_up(_given(rows, LENGTH, WORD, "none"))),
    "location": _Source("location", _location),
    "learning_curve": _Source("learning_curve", _learning_curve),
}


def source_table(name: str) -> str:
    return _SOURCES[name.partition(".")[0]].table


@dataclass(frozen=True)
class Selection:
    """The `rows` that a figure draws. Its scales hold its `peers`: the same figure's rows for every corpus."""

    rows: list[Cells]
    peers: list[Cells]
    why_empty: str


def selected(name: str, tables: Tables) -> Selection:
    kind, _, corpus = name.partition(".")
    source = _SOURCES[kind]
    by_corpus = grouped((row for row in tables[source.table] if row[source.value]), "corpus")
    peers = [row for own in by_corpus.values() for row in source.select(own)]
    notes = distinct((row for row in tables[source.table] if corpus in ("", row["corpus"])), "note")
    reasons = [note.removeprefix("skipped: ") for note in notes if note.startswith("skipped")]
    why = "; ".join(reasons) or "it needs a prosodic feature that is measured beyond sentence length"
    return Selection([row for row in peers if corpus in ("", row["corpus"])], peers, f"This figure is empty: {why}.")
