"""A results folder, as the analyses read it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

import numpy as np
import pyarrow as pa

from prosyntax.analysis.design import Design, StudiedCorpus
from prosyntax.analysis.uncertainty import Clusters
from prosyntax.config.conditions import CONTEXTS, Contrast, contrasts
from prosyntax.config.training_sizes import split_variant
from prosyntax.dataset.folds import Folds
from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.files.ragged import Floats, flat
from prosyntax.files.schemas import METADATA, Account, Row
from prosyntax.files.tables import read_table


class NotApplicable(Exception):
    """An analysis cannot be made from these data. Its cells stay empty, with this as their note."""


@dataclass(frozen=True)
class Sample:
    """A value per sentence and training repeat, and the files that it comes from."""

    values: Floats
    sources: tuple[str, ...]
    converged: bool

    def __sub__(self, other: "Sample") -> "Sample":
        sources = tuple(dict.fromkeys(self.sources + other.sources))
        return Sample(self.values - other.values, sources, self.converged and other.converged)

    @cached_property
    def per_sentence(self) -> Floats:
        return np.asarray(self.values.mean(axis=1))

    @property
    def origin(self) -> Row:
        """The cells that every row made from this sample has."""
        return {"sources": list(self.sources), "converged": self.converged}


class Corpus:
    """One corpus's results."""

    def __init__(self, study: "Study", name: str, described: StudiedCorpus) -> None:
        self.study, self.name = study, name
        self.style, self.synthetic, self.imported = described.style, described.synthetic, described.imported
        self.automatic_trees = described.automatic_trees
        self.models = [
            Model(self, estimator, structure, [run.condition for run in runs])
            for (estimator, structure), runs in groupby(described.runs, key=lambda run: (run.estimator, run.structure))
        ]

    def file(self, pattern: str, **wildcards: str) -> str:
        return pattern.format(corpus=self.name, **wildcards)

    @cached_property
    def account(self) -> Account:
        return json.loads(self.study.locate(self.file(layout.ACCOUNT)).read_text(encoding="utf-8"))

    @cached_property
    def covariates(self) -> pa.Table:
        return read_table(self.study.locate(self.file(layout.COVARIATES)))

    @cached_property
    def truth(self) -> dict[str, float]:
        """Exact entropies of a synthetic corpus's own sentences, by `structure/condition`."""
        table = self.read(self.file(layout.TRUTH)).drop_columns("sentence_id") if self.synthetic else pa.table({})
        return {name: float(table[name].to_numpy().mean()) for name in table.column_names}

    @cached_property
    def clusters(self) -> Clusters:
        folds, design = Folds.of(self.covariates), self.study.design
        texts = None if folds.part is None else folds.text
        return Clusters(folds.group, folds.fold, design.bootstrap, design.seed, texts)

    def read(self, file: str, columns: list[str] | None = None) -> pa.Table:
        """A per-sentence table, checked to list this corpus's sentences in their order."""
        table = read_table(self.study.locate(file), columns and ["sentence_id", *columns])
        if not table["sentence_id"].equals(self.covariates["sentence_id"]):
            raise InputError(f"{file} does not list the sentences of the corpus {self.name}.")
        return table

    def covariate(self, name: str) -> np.ndarray:
        if name not in self.covariates.column_names:
            raise NotApplicable(f"the import has no column {name}")
        return np.asarray(self.covariates[name].to_numpy())

    def metadata(self, key: str) -> pa.ChunkedArray:
        """What the corpus says of each sentence under this key; null where it says nothing."""
        if METADATA + key not in self.covariates.column_names:
            raise NotApplicable(f"the corpus has no metadata named {key}")
        return self.covariates[METADATA + key]


class Model:
    """One estimator's models of one structure, in all conditions."""

    def __init__(self, corpus: Corpus, estimator: str, structure: str, conditions: list[str]) -> None:
        self.corpus, self.estimator, self.structure, self.conditions = corpus, estimator, structure, conditions
        self.keys = {
            "corpus": corpus.name,
            "estimator": estimator,
            "structure": structure,
            "synthetic": corpus.synthetic,
        }
        self._samples: dict[str, Sample] = {}

    def file(self, condition: str) -> str:
        if condition not in self.conditions:
            raise NotApplicable(f"the import has no condition {condition}")
        return self.corpus.file(
            layout.SURPRISAL, estimator=self.estimator, structure=self.structure, condition=condition
        )

    def surprisal(self, condition: str) -> Sample:
        if condition not in self._samples:
            file = self.file(condition)
            table = self.corpus.read(file, ["nats"] if self.corpus.imported else ["nats_by_repeat", "converged"])
            values = table["nats"].to_numpy() if self.corpus.imported else flat(table["nats_by_repeat"])
            converged = self.corpus.imported or bool(table["converged"].to_numpy().all())
            self._samples[condition] = Sample(values.reshape(len(table), -1), (file,), converged)
        return self._samples[condition]

    def pointwise(self, contrast: Contrast) -> Sample:
        """Each sentence's surprisal without the feature, less its surprisal with it."""
        return self.surprisal(contrast.given) - self.surprisal(contrast.condition)

    def true_entropy(self, condition: str) -> float:
        return self.corpus.truth.get(f"{self.structure}/{condition}", np.nan)

    def contrasts(self) -> Iterator[tuple[Row, Contrast]]:
        for contrast in contrasts(self.conditions):
            yield self.keys | {"feature": contrast.feature, "given": contrast.given}, contrast

    def prosody_contrasts(self) -> Iterator[tuple[Row, Contrast]]:
        """I(S;P) and I(S;P|N) for each prosodic feature: what the follow-up analyses look into."""
        return ((k, c) for k, c in self.contrasts() if c.given in ("none", "length") and c.feature not in CONTEXTS)


class Study:
    """`root` is the results folder, wherever it now is. `rows` holds the tables that are done."""

    def __init__(self, design: Design, root: Path = Path(layout.RESULTS)) -> None:
        self.design, self.root = design, root
        self.rows: dict[str, list[Row]] = {}
        self.corpora = [Corpus(self, name, described) for name, described in design.corpora.items()]

    def locate(self, file: str) -> Path:
        return layout.within(self.root, file)

    def models(self, variant: str = "") -> list[Model]:
        """Those trained on all the data, or those of one variant."""
        return [m for corpus in self.corpora for m in corpus.models if split_variant(m.estimator)[1] == variant]
