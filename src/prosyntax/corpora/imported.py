"""Surprisals that were computed elsewhere: a row per sentence and a column per condition."""

from typing import Any

import numpy as np
import pyarrow as pa

from prosyntax.config.base import Location, Text
from prosyntax.config.conditions import Condition
from prosyntax.corpora.format import Format
from prosyntax.errors import InputError, Unusable
from prosyntax.files.delimited import read_delimited, read_header
from prosyntax.files.numbers import number
from prosyntax.files.schemas import Account, Exclusion

_REQUIRED = ("sentence_id", "fold")
_COVARIATES = ("n_words", "depth", "disfluent")
_TRUTH_VALUES = {"true": "1", "false": "0"}


def _condition_columns(header: list[str]) -> dict[str, str]:
    names = [name for name in header if name and name not in (*_REQUIRED, *_COVARIATES, "speaker")]
    return {Condition.parse(name).name: name for name in names}


class Surprisals(Format):
    """It has no utterances, so nothing is read, aligned or trained."""

    name = "surprisal"
    has_trees = True

    path: Location
    structure: Text = "full"

    def conditions(self) -> list[str]:
        """In their standard spelling."""
        try:
            names = list(_condition_columns(read_header(self.path, _REQUIRED)[0]))
        except Unusable as error:
            raise InputError(f"{error}.") from error
        if not names or not all(name.replace("+", "_").isidentifier() for name in names):
            raise InputError(f"{self.path} needs a column per condition, named with letters, digits, _ and +: {names}.")
        return names


class Imported:
    """An import, in order of id. A sentence that lacks any number is left out of all conditions."""

    def __init__(self, path: str) -> None:
        table = read_delimited(path, _REQUIRED)
        header = table.column_names
        self.columns = _condition_columns(header)
        numeric = [*self.columns.values(), *(name for name in _COVARIATES if name in header)]
        self.kept: list[dict[str, Any]] = []
        self.excluded: list[Exclusion] = []
        for cells in table.sort_by("sentence_id").to_pylist():
            try:
                values = {name: number(_TRUTH_VALUES.get(cells[name].lower(), cells[name])) for name in numeric}
                if bad := [name for name, value in values.items() if not value >= 0]:
                    raise Unusable(f"a value is missing or negative: {bad[0]}")
                self.kept.append(cells | values)
            except Unusable as error:
                self.excluded.append({"id": cells["sentence_id"], "stage": "read", "reason": str(error)})
        if len({row["sentence_id"] for row in self.kept}) < len(self.kept):
            raise InputError(f"{path} has several rows with the same sentence_id.")
        self.grouping = "speaker" if "speaker" in header else "fold"
        if len({row[self.grouping] for row in self.kept}) < 2:
            raise InputError(f"{path} needs usable rows of at least two values of `{self.grouping}`.")

    def _codes(self, name: str) -> Any:
        return np.unique([row[name].zfill(20) for row in self.kept], return_inverse=True)[1]

    def _keys(self) -> dict[str, Any]:
        return {"sentence_id": [row["sentence_id"] for row in self.kept], "fold": self._codes("fold")}

    def covariates(self) -> pa.Table:
        present = {name: [int(row[name]) for row in self.kept] for name in _COVARIATES if name in self.kept[0]}
        return pa.table(self._keys() | {"group": self._codes(self.grouping)} | present)

    def surprisal(self, condition: str) -> pa.Table:
        return pa.table(self._keys() | {"nats": [row[self.columns[condition]] for row in self.kept]})

    def account(self) -> Account:
        return {
            "input": len(self.kept) + len(self.excluded),
            "kept": len(self.kept),
            "left_out": {"read": len(self.excluded)} if self.excluded else {},
            "speakers": len({row["speaker"] for row in self.kept}) if self.grouping == "speaker" else None,
            "grouping": self.grouping,
        }
