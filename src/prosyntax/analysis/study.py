"""A results folder, as the analyses read it."""

from collections import defaultdict
from itertools import groupby
from pathlib import Path

from prosyntax.analysis.corpus import Corpus
from prosyntax.analysis.design import Design
from prosyntax.analysis.models import Decoded, Measured, Model
from prosyntax.config.training_sizes import split_variant
from prosyntax.files import layout
from prosyntax.files.schemas import Row


class Study:
    """`root` is the results folder, wherever it now is. `rows` holds the tables that are done."""

    def __init__(self, design: Design, root: Path = Path(layout.RESULTS)) -> None:
        self.design, self.root = design, root
        self.corpora = [Corpus(name, design, root) for name in design.corpora]
        self.rows: dict[str, list[Row]] = {}
        self._models: list[Model] = []
        for corpus in self.corpora:
            described = design.corpora[corpus.name]
            decoders = [
                Decoded(corpus, *key, [run.condition for run in runs], described.auxiliary)
                for key, runs in groupby(described.runs, key=lambda run: (run.estimator, run.structure))
            ]
            whole = defaultdict(list)
            for measurement in described.measurements:
                if not measurement.by:
                    whole[measurement.estimator, measurement.structure].append(measurement)
            self._models += [*(Measured(corpus, own, decoders) for own in whole.values()), *decoders]

    def locate(self, file: str) -> Path:
        return layout.within(self.root, file)

    def models(self, variant: str = "") -> list[Model]:
        """Those trained on all the data, or those of one variant."""
        return [model for model in self._models if split_variant(model.estimator)[1] == variant]

    def decoders(self) -> list[Decoded]:
        return [model for model in self.models() if isinstance(model, Decoded)]
