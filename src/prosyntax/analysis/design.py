"""All that the analyses need to know besides the files: results/study.json."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from prosyntax.config.base import Count, Many, Settings, Text
from prosyntax.files import layout

Style = Literal["planned", "spontaneous"]


class AnalysisSettings(Settings):
    bootstrap: Annotated[Count, Field(ge=100, le=100_000)]
    matching_resamples: Annotated[Count, Field(ge=2, le=10_000)]
    matched_lengths: Annotated[Many[Count], Field(min_length=2, max_length=2)]
    filled_pauses: Many[Text] | None
    size_matched: bool | None
    learning_curve: bool


class Estimation(NamedTuple):
    """One file of a decoder's surprisals."""

    estimator: str
    structure: str
    condition: str


class Measurement(Settings):
    """One file of pointwise information. With `by`, each group of that metadata has a fit of its own."""

    estimator: str
    structure: str
    condition: str
    controls: list[str]
    by: str | None = None

    def file(self, corpus: str) -> str:
        return (layout.GROUPED if self.by else layout.POINTWISE).format(corpus=corpus, **vars(self))


class StudiedCorpus(Settings):
    """The `auxiliary` conditions among the `runs` serve only as parts of a redundancy."""

    style: Style | None
    synthetic: bool
    imported: bool
    automatic_trees: bool
    runs: list[Estimation]
    auxiliary: list[str] = Field(default_factory=list)
    measurements: list[Measurement] = Field(default_factory=list)


class Prediction(Settings):
    corpus: str
    predictor: str
    trained_on: str
    labels_by: str | None


class Probing(Settings):
    task: str
    corpus: str
    probe: str
    representation: str
    labels_by: str | None
    notes: list[str]


class Design(AnalysisSettings):
    """The last three hold the jobs behind the optional tables of their names."""

    format: int
    seed: int
    corpora: dict[str, StudiedCorpus]
    features: dict[str, list[str]] = Field(default_factory=dict)
    """For each corpus, those that its conditions name, without the shuffled ones."""
    events: list[Prediction] = Field(default_factory=list)
    reconstruction: list[str] = Field(default_factory=list)
    probes: list[Probing] = Field(default_factory=list)
