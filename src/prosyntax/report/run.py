"""A finished run, as the findings, the methods and the page read it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from prosyntax.analysis.corpus import Corpus
from prosyntax.errors import reason_kind
from prosyntax.files import layout
from prosyntax.files.schemas import Account
from prosyntax.files.spreadsheets import read_csv
from prosyntax.provenance.results import Results
from prosyntax.report.cells import Cells, read_tables

LEFT_OUT = "left_out"
"""A table that only the report has. It counts the rows of each corpus's excluded.csv."""
_MOST_REASONS = 12


class TableRow(Cells):
    """Cells that know where they stand, so that a number quoted from them can be traced."""

    def __init__(self, cells: Cells, table: str, index: int) -> None:
        super().__init__(cells)
        self.table, self.index = table, index


def _left_out(excluded: Path) -> Iterator[Cells]:
    """The rarest reasons of each stage are counted together."""
    reasons = Counter((row["stage"], reason_kind(row["reason"])) for row in read_csv(excluded))
    common = dict(reasons.most_common(_MOST_REASONS))
    counts: Counter[tuple[str, str]] = Counter()
    stages: Counter[str] = Counter()
    for (stage, reason), count in reasons.items():
        counts[stage, reason if (stage, reason) in common else "other reasons"] += count
        stages[stage] += count
    for (stage, reason), count in counts.most_common():
        place = {"corpus": layout.corpus_of(excluded), "stage": stage, "reason": reason}
        yield place | {"count": str(count), "stage_count": str(stages[stage]), "note": ""}


@dataclass(frozen=True)
class Run:
    """Its fields are the inputs of a rule in report.smk."""

    table_files: Sequence[Path]
    study: Path
    excluded: Sequence[Path] = ()

    @cached_property
    def results(self) -> Results:
        return Results(self.study.parent)

    @cached_property
    def tables(self) -> dict[str, list[TableRow]]:
        tables = read_tables(self.table_files) | {LEFT_OUT: [row for path in self.excluded for row in _left_out(path)]}
        return {name: [TableRow(row, name, at) for at, row in enumerate(rows)] for name, rows in tables.items()}

    def rows(self, table: str, **cells: str) -> list[TableRow]:
        """Those that have these cells, without the skipped ones."""
        return [row for row in self.tables.get(table, ()) if cells.items() <= row.items() and not is_skipped(row)]

    def row(self, table: str, **cells: str) -> TableRow | None:
        return next(iter(self.rows(table, **cells)), None)

    def account(self, corpus: str) -> Account:
        return Corpus(corpus, self.results.design, self.results.root).account


def is_skipped(row: Cells) -> bool:
    return row["note"].startswith("skipped")
