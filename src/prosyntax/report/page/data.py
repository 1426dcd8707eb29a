"""The data for the page's scripts: each table's rows, with what their numbers mean and where they came from."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from itertools import accumulate

from prosyntax.analysis.published import SELECTORS
from prosyntax.files.schemas import Row
from prosyntax.provenance.meanings import NAMERS, PLACEHOLDER, Meaning, meanings_of
from prosyntax.report.page.origins import Origins
from prosyntax.report.page.pool import Pool
from prosyntax.report.page.room import FOR_TABLES
from prosyntax.report.page.tables import Shown
from prosyntax.report.run import Run, TableRow


def _held_counts(tables: list[Shown]) -> dict[str, int]:
    """How many of each table's rows there is room for. The large tables share what the small ones leave."""
    sizes = {table.name: list(accumulate(len(json.dumps([*row.values()])) for row in table.rows)) for table in tables}
    counts, room = {}, FOR_TABLES
    for done, name in enumerate(sorted(sizes, key=lambda name: sizes[name][-1])):
        fitting = [size for size in sizes[name] if size <= room / (len(sizes) - done)]
        counts[name], room = len(fitting), room - max(fitting, default=0)
    return counts


def _original(run: Run, row: TableRow) -> TableRow | None:
    """The row of another table that a row of `published` copies its cell from."""
    named = {key: row[key] for key in ("corpus", "estimator", *SELECTORS) if row[key]}
    return run.row(row["table"], **named, **{row["column"]: row["this_run"]}) if row["this_run"] else None


@cache
def _placeholders(meaning: Meaning) -> set[tuple[str, str]]:
    """Each column that it quotes, with the kind of name that is wanted."""
    return {(column, kind or column) for column, kind in PLACEHOLDER.findall(f"{meaning.says} {meaning.how}")}


class _Store:
    """A reading is the meanings of a row's columns. `names` has the plain names that their placeholders need."""

    def __init__(self, run: Run) -> None:
        self.version, self.origins = run.results.design.format, Origins(run.results)
        self.meanings, self.readings = Pool(), Pool()
        self.names: dict[str, dict[str, str]] = defaultdict(dict)
        self._meaning_numbers = cache(lambda meaning: self.meanings.number(meaning.model_dump()))

    def _note_names(self, row: TableRow, meanings: Iterable[Meaning]) -> None:
        for column, kind in {found for meaning in meanings for found in _placeholders(meaning)}:
            if kind in NAMERS and row.get(column):
                self.names[kind][row[column]] = NAMERS[kind](row[column])

    def row(self, table: Shown, row: TableRow) -> list[object]:
        """Its number, reading, origin and cells."""
        known = meanings_of(row.table, row, self.version)
        meanings = {name: known.get(name) or Meaning(label=name, says=table.definition) for name in table.values}
        self._note_names(row, meanings.values())
        reading = self.readings.number({name: self._meaning_numbers(own) for name, own in meanings.items()})
        return [row.index, reading, self.origins.of_row(row, table.sources[row.index], meanings), list(row.values())]


def page_data(run: Run, tables: list[Shown], quoted: Collection[tuple[str, int]]) -> Row:
    """`quoted` has the rows that the text quotes, which are held even where their table is cut short."""
    store, counts = _Store(run), _held_counts(tables)
    copies = {row.index: original for row in run.rows("published") if (original := _original(run, row))}
    needed = {*quoted, *((original.table, original.index) for original in copies.values())}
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
