"""The tables as data for the page's scripts, with what each number means."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from prosyntax.analysis.published import SELECTORS
from prosyntax.analysis.table import Table
from prosyntax.files import layout
from prosyntax.files.schemas import Row
from prosyntax.files.spreadsheets import cell_text
from prosyntax.provenance.meanings import NAMERS, PLACEHOLDER, Meaning, about_table, meanings_of
from prosyntax.report.cells import grouped
from prosyntax.report.page.origins import Origins
from prosyntax.report.page.pool import Pool
from prosyntax.report.run import LEFT_OUT, Run, TableRow, is_skipped

ONLY_AS_FIGURES = ("pointwise_bins", "location")
_MOST_BYTES = 3_000_000


@dataclass(frozen=True)
class Shown:
    """`definition` stands for the meaning of a column that has none."""

    name: str
    title: str
    keys: list[str]
    values: list[str]
    definition: str
    rows: list[TableRow]

    @property
    def about(self) -> str:
        return about_table(self.name) or self.definition

    @property
    def file(self) -> str | None:
        """From the page's own folder."""
        return (
            None if self.name == LEFT_OUT else layout.TABLE.format(table=self.name).removeprefix(f"{layout.RESULTS}/")
        )


def _values(kind: Table) -> list[str]:
    """What a row `measures` follows from its estimator, and is no value."""
    return [column for column in kind.values if column != "measures"]


def shown_tables(run: Run) -> list[Shown]:
    """Those that have any result."""
    version = run.results.design.format
    tables = [
        Shown(name, kind.title, kind.keys, _values(kind), kind.formula(version), run.tables[name])
        for name, kind in run.results.tables.items()
        if name not in ONLY_AS_FIGURES
    ]
    losses = Shown(
        LEFT_OUT, "Left out", ["corpus", "stage", "reason"], ["count", "stage_count"], "", run.tables[LEFT_OUT]
    )
    return [table for table in (*tables, losses) if run.rows(table.name)]


def not_run(run: Run) -> Iterator[str]:
    """Each reason for which a table, or a part of one, was skipped."""
    for name, kind in run.results.tables.items() if run.tables["corpus_statistics"] else ():
        for (note,), rows in grouped(filter(is_skipped, run.tables[name]), "note").items():
            corpora = ", ".join(dict.fromkeys(row["corpus"] for row in rows if row["corpus"]))
            where = ", ".join(filter(None, ["in part" if run.rows(name) else "", corpora]))
            yield f"{kind.title}{f' ({where})' if where else ''}: {note.removeprefix('skipped: ')}."


def _held_counts(tables: list[Shown]) -> dict[str, int]:
    """How many of each table's rows there is room for. The large tables share what the small ones leave."""
    sizes = {table.name: list(accumulate(len(json.dumps([*row.values()])) for row in table.rows)) for table in tables}
    counts, room = {}, _MOST_BYTES
    for done, name in enumerate(sorted(sizes, key=lambda name: sizes[name][-1])):
        fitting = [size for size in sizes[name] if size <= room / (len(sizes) - done)]
        counts[name], room = len(fitting), room - max(fitting, default=0)
    return counts


def _original(run: Run, row: TableRow) -> TableRow | None:
    """The row of another table that a row of `published` copies its cell from."""
    named = {key: row[key] for key in ("corpus", "estimator", *SELECTORS) if row[key]}
    return run.row(row["table"], **named, **{row["column"]: row["this_run"]}) if row["this_run"] else None


class _Store:
    def __init__(self, run: Run) -> None:
        self.run, self.origins = run, Origins(run.results)
        self.meanings, self.readings = Pool(), Pool()
        self.names: dict[str, dict[str, str]] = defaultdict(dict)
        self._read: dict[tuple[str, int], tuple[dict[str, Meaning], int, set[tuple[str, str]]]] = {}

    def _reading(self, table: Shown, row: TableRow) -> tuple[dict[str, Meaning], int]:
        """The meanings of a row's columns. Its cells' plain names are noted for their placeholders."""
        known = meanings_of(table.name, row, self.run.results.design.format)
        # Rows that are read alike get the same dictionary.
        if (key := (table.name, id(known) if known else 0)) not in self._read:
            own = {name: known.get(name) or Meaning(label=name, says=table.definition) for name in table.values}
            text = " ".join(f"{meaning.says} {meaning.how}" for meaning in own.values())
            named = {(column, kind or column) for column, kind in PLACEHOLDER.findall(text)}
            numbers = {name: self.meanings.number(meaning.model_dump()) for name, meaning in own.items()}
            self._read[key] = own, self.readings.number(numbers), named
        own, number, named = self._read[key]
        for column, kind in named:
            if kind in NAMERS and row.get(column):
                self.names[kind][row[column]] = NAMERS[kind](row[column])
        return own, number

    def row(self, table: Shown, row: TableRow) -> list[object]:
        """Its number, reading, origin and cells. Those of the stored tables are safe in a spreadsheet already."""
        meanings, reading = self._reading(table, row)
        if table.name == LEFT_OUT:
            sources, cells = [layout.EXCLUDED.format(corpus=row["corpus"])], list(map(cell_text, row.values()))
        else:
            sources, cells = self.run.results.sources[table.name][row.index], list(row.values())
        return [row.index, reading, self.origins.of_row(row, sources, meanings), cells]


def page_data(run: Run, tables: list[Shown], quoted: Mapping[str, Collection[int]]) -> Row:
    """`quoted` has the rows that the text quotes, which are held even where their table is cut short."""
    store, counts = _Store(run), _held_counts(tables)
    copies = {row.index: original for row in run.rows("published") if (original := _original(run, row))}
    needed = {(name, index) for name, rows in quoted.items() for index in rows}
    needed |= {(original.table, original.index) for original in copies.values()}
    stored = {
        table.name: {
            "title": table.title,
            "columns": list(table.rows[0]),
            "keys": table.keys,
            "values": table.values,
            "file": table.file,
            "total": len(table.rows),
            "rows": [
                store.row(table, row)
                for row in table.rows
                if row.index < counts[table.name] or (table.name, row.index) in needed
            ],
        }
        for table in tables
    }
    return store.origins.stored() | {
        "tables": stored,
        "copies": {index: original.index for index, original in copies.items()},
        "meanings": store.meanings.items,
        "readings": store.readings.items,
        "names": store.names,
    }
