"""One corpus's results, as the analyses read them."""

import json
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa

from prosyntax.analysis.design import Design
from prosyntax.dataset.folds import Folds
from prosyntax.errors import InputError
from prosyntax.estimators.targets import Targets, targets_of
from prosyntax.files import layout
from prosyntax.files.ragged import Ints
from prosyntax.files.schemas import METADATA, Account
from prosyntax.files.tables import read_table


class NotApplicable(Exception):
    """An analysis cannot be made from these data. Its cells stay empty, with this as their note."""


class Corpus:
    def __init__(self, name: str, design: Design, root: Path) -> None:
        self.name, self.design, self.root = name, design, root
        described = design.corpora[name]
        self.style, self.synthetic, self.imported = described.style, described.synthetic, described.imported
        self.automatic_trees = described.automatic_trees

    def locate(self, file: str) -> Path:
        return layout.within(self.root, file)

    def file(self, pattern: str, **wildcards: str) -> str:
        return pattern.format(corpus=self.name, **wildcards)

    @cached_property
    def account(self) -> Account:
        return json.loads(self.locate(self.file(layout.ACCOUNT)).read_text(encoding="utf-8"))

    @cached_property
    def covariates(self) -> pa.Table:
        return read_table(self.locate(self.file(layout.COVARIATES)))

    @cached_property
    def truth(self) -> dict[str, float]:
        """Exact entropies of a synthetic corpus's own sentences, by `structure/condition`."""
        table = self.read(self.file(layout.TRUTH)).drop_columns("sentence_id") if self.synthetic else pa.table({})
        return {name: float(table[name].to_numpy().mean()) for name in table.column_names}

    @cached_property
    def folds(self) -> Folds:
        return Folds.of(self.covariates)

    @property
    def ways(self) -> list[Ints]:
        """In which its sentences depend on each other: by group, and for a script by text too."""
        folds = self.folds
        return [folds.group] if folds.part is None or folds.text is None else [folds.group, folds.text]

    def read(self, file: str, columns: list[str] | None = None) -> pa.Table:
        """A per-sentence table, checked to list this corpus's sentences in their order."""
        return self.aligned(read_table(self.locate(file), columns and ["sentence_id", *columns]), file)

    def aligned(self, table: pa.Table, file: str) -> pa.Table:
        if not table["sentence_id"].equals(self.covariates["sentence_id"]):
            raise InputError(f"{file} does not list the sentences of the corpus {self.name}.")
        return table

    def targets(self, structure: str) -> Targets:
        return targets_of(self.read(self.file(layout.STRUCTURE, structure=structure)))

    def covariate(self, name: str) -> np.ndarray:
        if name not in self.covariates.column_names:
            raise NotApplicable(f"the import has no column {name}")
        return np.asarray(self.covariates[name].to_numpy())

    def metadata(self, key: str) -> pa.ChunkedArray:
        """What the corpus says of each sentence under this key; null where it says nothing."""
        if METADATA + key not in self.covariates.column_names:
            raise NotApplicable(f"the corpus has no metadata named {key}")
        return self.covariates[METADATA + key]
