"""All that the analyses need to know besides the files: results/study.json."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from prosyntax.config.base import Count, Many, Settings, Text

Style = Literal["planned", "spontaneous"]


class AnalysisSettings(Settings):
    bootstrap: Annotated[Count, Field(ge=100, le=100_000)]
    matching_resamples: Annotated[Count, Field(ge=2, le=10_000)]
    matched_lengths: Annotated[Many[Count], Field(min_length=2, max_length=2)]
    filled_pauses: Many[Text] | None
    size_matched: bool
    learning_curve: bool


class Estimation(NamedTuple):
    """One file of per-sentence results."""

    estimator: str
    structure: str
    condition: str


class StudiedCorpus(Settings):
    style: Style | None
    synthetic: bool
    imported: bool
    automatic_trees: bool
    runs: list[Estimation]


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
    events: list[Prediction] = Field(default_factory=list)
    reconstruction: list[str] = Field(default_factory=list)
    probes: list[Probing] = Field(default_factory=list)
