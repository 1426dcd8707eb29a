"""What an estimator found for one structure: a value for each sentence, and means of those with their intervals."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prosyntax.analysis.corpus import Corpus, NotApplicable
from prosyntax.analysis.design import Measurement
from prosyntax.analysis.format1 import Bootstrap
from prosyntax.analysis.jackknife import Clustering
from prosyntax.analysis.uncertainty import Estimate
from prosyntax.config.conditions import CONTEXTS, LENGTH, Condition, Contrast, contrasts
from prosyntax.files import layout
from prosyntax.files.ragged import Floats, flat
from prosyntax.files.schemas import Row
from prosyntax.files.tables import read_table

INFORMATION, RECOVERED = "information", "recovered"
"""What a row `measures`. A decoder's difference of entropies is what it recovered from this much data."""
_MANY = 1000.0


@dataclass(frozen=True)
class Sample:
    """A value per sentence and training repeat, and the files that it comes from.

    Each of `errors` is the sentences' shares of an independent standard error that learning leaves.
    """

    values: Floats
    sources: tuple[str, ...]
    converged: bool = True
    errors: tuple[Floats, ...] = ()

    def __sub__(self, other: "Sample") -> "Sample":
        sources, converged = tuple(dict.fromkeys(self.sources + other.sources)), self.converged and other.converged
        return Sample(self.values - other.values, sources, converged, self.errors + other.errors)

    def __mul__(self, factor: float) -> "Sample":
        return replace(self, values=factor * self.values, errors=tuple(factor * error for error in self.errors))

    @cached_property
    def per_sentence(self) -> Floats:
        return np.asarray(self.values.mean(axis=1))

    @property
    def origin(self) -> Row:
        """The cells that every row made from this sample has."""
        return {"sources": list(self.sources), "converged": self.converged}

    def mean(self, clusters: Clustering | Bootstrap, weights: NDArray[Any] | None = None) -> Estimate:
        found = clusters.estimate(self.values, weights)
        return with_errors(found, [float(np.average(error, weights=weights)) for error in self.errors])


def with_errors(estimate: Estimate, errors: Sequence[float]) -> Estimate:
    """Where sampling gives no interval, neither do these."""
    more = tuple((error**2, _MANY) for error in errors) if estimate.parts else ()
    return Estimate(estimate.mean, estimate.parts + more)


class Model(ABC):
    def __init__(self, corpus: Corpus, estimator: str, structure: str, measures: str) -> None:
        self.corpus, self.estimator, self.structure = corpus, estimator, structure
        self.keys: Row = {"corpus": corpus.name, "estimator": estimator, "structure": structure}
        self.keys |= {"measures": measures, "synthetic": corpus.synthetic}

    @property
    @abstractmethod
    def clusters(self) -> Clustering | Bootstrap: ...

    @abstractmethod
    def asked(self) -> Iterator[Contrast]: ...

    @abstractmethod
    def pointwise(self, contrast: Contrast) -> Sample:
        """Each sentence's information."""

    @abstractmethod
    def baseline(self, contrast: Contrast) -> Sample | None:
        """Each sentence's surprisal without the feature, if that is known."""

    @abstractmethod
    def redundancies(self) -> Iterator[tuple[Condition, str]]:
        """Each pair of features, with what is given."""

    @abstractmethod
    def redundancy(self, joint: Condition, given: str) -> Sample: ...

    def true_entropy(self, condition: str) -> float:
        return self.corpus.truth.get(f"{self.structure}/{condition}", np.nan)

    def contrasts(self) -> Iterator[tuple[Row, Contrast]]:
        return ((self.keys | {"feature": own.feature, "given": own.given}, own) for own in self.asked())

    def prosody_contrasts(self) -> Iterator[tuple[Row, Contrast]]:
        """What the follow-up analyses look into."""
        return self.contrasts()

    def ratio(self, above: Sample, below: Sample, weights: NDArray[Any] | None = None) -> Estimate:
        """Of two means, with its interval by the delta method."""
        top, bottom = (float(np.average(side.per_sentence, weights=weights)) for side in (above, below))
        linearised = (above - below * (top / bottom)) * (1 / bottom)
        return Estimate(top / bottom, linearised.mean(self.clusters, weights).parts)


class Decoded(Model):
    """A decoder's surprisals in all conditions."""

    def __init__(self, corpus: Corpus, estimator: str, structure: str, runs: list[str], auxiliary: list[str]) -> None:
        super().__init__(corpus, estimator, structure, RECOVERED)
        self.runs, self.conditions = runs, [name for name in runs if name not in auxiliary]
        self._samples: dict[str, Sample] = {}

    @cached_property
    def clusters(self) -> Clustering | Bootstrap:
        folds, design = self.corpus.folds, self.corpus.design
        if design.format == 1:
            return Bootstrap(folds.group, folds.fold, design.bootstrap, design.seed)
        return Clustering(self.corpus.ways, folds.fold)

    def file(self, condition: str) -> str:
        if condition not in self.runs:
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

    def asked(self) -> Iterator[Contrast]:
        return contrasts(self.conditions)

    def prosody_contrasts(self) -> Iterator[tuple[Row, Contrast]]:
        return ((k, c) for k, c in self.contrasts() if c.given in ("none", LENGTH) and c.feature not in CONTEXTS)

    def pointwise(self, contrast: Contrast) -> Sample:
        return self.surprisal(contrast.given) - self.surprisal(contrast.condition)

    def baseline(self, contrast: Contrast) -> Sample:
        return self.surprisal(contrast.given)

    def redundancies(self) -> Iterator[tuple[Condition, str]]:
        return ((own, own.context) for own in map(Condition.parse, self.conditions) if len(own.features) == 2)

    def redundancy(self, joint: Condition, given: str) -> Sample:
        """A model of two inputs pays more for learning than a model of one, which would pass for redundancy."""
        models = joint.at_equal_width()
        if self.corpus.imported or self.corpus.design.format == 1:
            models = [Condition(given), *(Condition(given, (feature,)) for feature in joint.features), joint]
        neither, first, second, both = (self.surprisal(own.name) for own in models)
        return (neither - first) - (second - both)


def sample_of(table: pa.Table, file: str) -> Sample:
    """From the rows of one `given` in a file of pointwise information."""
    return Sample(table["nats"].to_numpy()[:, None], (file,), errors=(table["error"].to_numpy(),))


class Measured(Model):
    """Pointwise information that was estimated directly. Any decoder of the structure gives the baselines."""

    def __init__(self, corpus: Corpus, measurements: Sequence[Measurement], decoders: Sequence[Decoded]) -> None:
        super().__init__(corpus, measurements[0].estimator, measurements[0].structure, INFORMATION)
        self.measurements = {own.condition: own for own in measurements}
        self.decoder = next((own for own in decoders if own.structure == self.structure), None)
        self._samples: dict[Contrast, Sample] = {}

    @cached_property
    def clusters(self) -> Clustering:
        return Clustering(self.corpus.ways)

    def read(self, contrast: Contrast, columns: list[str]) -> pa.Table:
        file = self.measurements[contrast.condition].file(self.corpus.name)
        table = read_table(self.corpus.locate(file), ["sentence_id", "given", *columns])
        return self.corpus.aligned(table.filter(pc.equal(table["given"], contrast.given)), file)

    def asked(self) -> Iterator[Contrast]:
        for name, measurement in self.measurements.items():
            yield from (Contrast(name, given, name) for given in (LENGTH, *measurement.controls))

    def pointwise(self, contrast: Contrast) -> Sample:
        if contrast not in self._samples:
            file = self.measurements[contrast.condition].file(self.corpus.name)
            self._samples[contrast] = sample_of(self.read(contrast, ["nats", "error"]), file)
        return self._samples[contrast]

    def baseline(self, contrast: Contrast) -> Sample | None:
        return self.decoder.surprisal(LENGTH) if self.decoder and contrast.given == LENGTH else None

    def redundancies(self) -> Iterator[tuple[Condition, str]]:
        return ((Condition.parse(own.condition), own.given) for own in self.asked() if own.condition.count("+") == 1)

    def redundancy(self, joint: Condition, given: str) -> Sample:
        first, second, both = (self.pointwise(Contrast(name, given, name)) for name in (*joint.features, joint.name))
        return first - (both - second)
