"""The tables whose numbers the page explains."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from prosyntax.analysis.models import INFORMATION, RECOVERED
from prosyntax.config.conditions import LENGTH
from prosyntax.files import layout
from prosyntax.files.spreadsheets import cell_text
from prosyntax.provenance.meanings import about_table
from prosyntax.report.cells import grouped
from prosyntax.report.examples.stored import CorpusExamples
from prosyntax.report.run import LEFT_OUT, Run, TableRow, is_skipped

_ONLY_AS_FIGURES = ("pointwise_bins", "location")


@dataclass(frozen=True)
class Shown:
    """`sources` has each row's files. `definition` stands for the meaning of a column that has none.

    `file` is the table's own, from the page's folder.
    """

    name: str
    title: str
    keys: list[str]
    values: list[str]
    rows: list[TableRow]
    sources: list[list[str]]
    definition: str = ""
    file: str | None = None

    @property
    def about(self) -> str:
        return about_table(self.name) or self.definition


def _result_table(run: Run, name: str) -> Shown:
    """What a row `measures` follows from its estimator, and is no value."""
    kind, results = run.results.tables[name], run.results
    values = [column for column in kind.values if column != "measures"]
    file = layout.TABLE.format(table=name).removeprefix(f"{layout.RESULTS}/")
    definition = kind.formula(results.design.format)
    return Shown(name, kind.title, kind.keys, values, run.tables[name], results.sources[name], definition, file)


def _left_out(run: Run) -> Shown:
    """Its cells are made safe for a spreadsheet, as those of the stored tables are already."""
    rows = [TableRow({k: cell_text(v) for k, v in row.items()}, row.table, row.index) for row in run.tables[LEFT_OUT]]
    sources = [[layout.EXCLUDED.format(corpus=row["corpus"])] for row in rows]
    return Shown(LEFT_OUT, "Left out", ["corpus", "stage", "reason"], ["count", "stage_count"], rows, sources)


def shown_tables(run: Run) -> list[Shown]:
    """Those that have any result."""
    tables = [_result_table(run, name) for name in run.results.tables if name not in _ONLY_AS_FIGURES]
    return [table for table in (*tables, _left_out(run)) if run.rows(table.name)]


def examples_table(path: Path) -> Shown:
    """A row for each feature of a corpus's examples. It is not drawn, and its values are in the examples alone."""
    stored = CorpusExamples.model_validate_json(path.read_bytes())
    shared = {"corpus": path.stem, "given": LENGTH, "synthetic": str(stored.synthetic)}
    rows = [
        TableRow(
            shared
            | {"estimator": own.estimator, "structure": own.structure, "feature": own.feature}
            | {"measures": RECOVERED if own.recovered else INFORMATION},
            "examples",
            index,
        )
        for index, own in enumerate(stored.features)
    ]
    values = ["word_nats", "sentence_nats", "nats_per_word", "prosody"]
    return Shown(f"examples/{path.stem}", "", [], values, rows, [own.sources for own in stored.features])


def not_run(run: Run) -> Iterator[str]:
    """Each reason for which a table, or a part of one, was skipped."""
    for name, kind in run.results.tables.items() if run.tables["corpus_statistics"] else ():
        for (note,), rows in grouped(filter(is_skipped, run.tables[name]), "note").items():
            corpora = ", ".join(dict.fromkeys(row["corpus"] for row in rows if row["corpus"]))
            where = ", ".join(filter(None, ["in part" if run.rows(name) else "", corpora]))
            yield f"{kind.title}{f' ({where})' if where else ''}: {note.removeprefix('skipped: ')}."
