"""A results folder's tables and provenance records."""

import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from prosyntax.analysis.design import Design
from prosyntax.analysis.registry import tables_of
from prosyntax.analysis.table import Table
from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.files.spreadsheets import read_csv
from prosyntax.provenance.recording import Record


class Results:
    """Files are named as the run named them, `results/...`, wherever the folder `root` now is."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._records: dict[str, Record | None] = {}
        if not self.locate(layout.STUDY).exists():
            raise InputError(f"{root.absolute()} is not the results folder of a finished run. Use --results.")

    def locate(self, file: str) -> Path:
        inside = Path(file).is_relative_to(layout.RESULTS)
        return layout.within(self.root, file) if inside else self.root.absolute().parent / file

    def read_json(self, file: str) -> Any:
        try:
            content = json.loads(self.locate(file).read_text(encoding="utf-8"))
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot read {file}: {error}") from error
        if content["format"] > layout.FORMAT_VERSION:
            raise InputError(f"{file} is in format {content['format']}, from a newer release of prosyntax.")
        return content

    @cached_property
    def design(self) -> Design:
        return Design.checked(self.read_json(layout.STUDY), layout.STUDY)

    @cached_property
    def tables(self) -> dict[str, Table]:
        return tables_of(self.design)

    def table(self, name: str) -> list[dict[str, str]]:
        return read_csv(self.locate(layout.TABLE.format(table=name)))

    @cached_property
    def sources(self) -> dict[str, list[list[str]]]:
        """For each table and row, the per-sentence files that the row was computed from."""
        return dict(self.read_json(layout.TABLE_SOURCES)["tables"])

    def record(self, file: str) -> Record | None:
        """The record of the job that wrote a file; None for a file of the user's own."""
        if file not in self._records:
            is_ours = layout.may_have_record(file) and self.locate(layout.record_of(file)).exists()
            self._records[file] = self.read_json(layout.record_of(file)) if is_ours else None
        return self._records[file]

    def chain(self, files: Iterable[str]) -> list[Record]:
        """The records of these files and of all that they were made from, latest stage first."""
        finished: dict[str, Record] = {}

        def visit(file: str) -> None:
            if file not in finished and (record := self.record(file)):
                for earlier in record["inputs"]:
                    visit(earlier)
                finished[file] = record

        for file in files:
            visit(file)
        return list(reversed(finished.values()))
