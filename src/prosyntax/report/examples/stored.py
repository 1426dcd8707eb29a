"""One corpus's examples, as results/examples/<corpus>.json holds them."""

from typing import Literal

from pydantic import BaseModel

Unit = Literal["sentence", "word"]
Verdict = Literal["told", "misled"]

LENGTH_BANDS = ((3, 6), (7, 12), (13, 25))
"""The fewest and most words of the sentences that are compared with each other. No other sentence is shown."""
WORDS_SHOWN = 3


class Pitch(BaseModel):
    """F0 in hertz for each frame from `start`; None where there is no voice."""

    start: float
    hertz: list[float | None]


class Sentence(BaseModel):
    """`symbols` and `advance` are its full tree. `audio` is an MP3 file in base 64."""

    sentence_id: str
    words: list[str]
    symbols: list[str]
    advance: list[int]
    starts: list[float]
    ends: list[float]
    pitch: Pitch | None = None
    audio: str | None = None


class Example(BaseModel):
    """`nats` is each word's pointwise information, and `values` has each word's value in the feature's columns."""

    verdict: Verdict
    sentence: Sentence
    word: int | None
    """The word that was chosen, from 0; None if the sentence was."""
    nats: list[float]
    values: dict[str, list[float | None]]

    @property
    def unit(self) -> Unit:
        return "sentence" if self.word is None else "word"


class FeatureExamples(BaseModel):
    """`nats_per_word` is the whole corpus's, and `is_shown` says whether its interval lies above zero."""

    feature: str
    estimator: str
    structure: str
    recovered: bool
    sources: list[str]
    nats_per_word: float
    is_shown: bool
    converged: bool
    examples: list[Example]


class CorpusExamples(BaseModel):
    """`passed_over` names the features beyond the few that get examples. They are `heard` if clips were asked for."""

    format: int
    language: str
    synthetic: bool
    automatic_trees: bool
    features: list[FeatureExamples]
    passed_over: list[str]
    heard: bool = False
