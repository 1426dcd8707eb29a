"""The rows of the tables that stages exchange.

A row that is left out keeps travelling, with its `stage` and `reason` set, so that at every stage
input = kept + left out. A key that a row lacks is null in its table.
"""

from typing import Annotated, Any, TypedDict, get_args, get_origin, get_type_hints

import pyarrow as pa

FRAME_S = 0.01
SILENCE_DB = -80
"""A frame of Tracks with less energy is silent, however quiet its recording is."""

YES, NO = "yes", "no"
FROM_SPEECH, FROM_TEXT = "speech", "text"
"""The two predictors of events."""
DETECTED = ("accent", "intermediate", "intonational")
EVENTS = (*DETECTED, "accent_type", "phrase_accent", "boundary_tone")

SPEAKER = "speaker"
METADATA = "metadata:"
"""Starts the names of the covariates that come from a corpus's metadata."""

Row = dict[str, Any]
"""Cells by column, where the columns depend on the data: a result table's, or a job's facts."""

_Int16 = Annotated[int, pa.int16()]
_Frames = Annotated[Any, pa.list_(pa.float32())]


class Outcome(TypedDict, total=False):
    stage: str
    reason: str


class _Timed(TypedDict, total=False):
    """A start and an end for each spoken word, in seconds, and any numbers that the corpus has for each."""

    starts: list[float]
    ends: list[float]
    own_features: list[tuple[str, list[float]]]


class Utterance(_Timed, Outcome, total=False):
    """What every reader returns. Times come from `audio`, from a `timings` file, or in the row.

    A stretch that takes in a little of its neighbours has their words as `words_before` and `words_after`, and the
    times of other voices on its channel as `overlap_*`. One that `is_turn` lies at an unknown time in its recording.
    `metadata` is whatever else the corpus says of it. The planner adds each file's version, and `read` its hash.
    """

    id: str
    speaker: str
    recording: str
    words: list[str]
    words_before: list[str]
    words_after: list[str]
    is_sentence: bool
    is_turn: bool
    tree: str
    metadata: list[tuple[str, str]]
    channel: Annotated[int, pa.int8()] | None
    start: float
    end: float
    overlap_starts: list[float]
    overlap_ends: list[float]
    audio: str | None
    audio_version: str
    audio_sha256: str
    timings: str | None
    timings_version: str
    timings_sha256: str


class Sentence(Outcome, total=False):
    sentence_id: str
    utterance: str
    speaker: str
    recording: str
    first_word: Annotated[int, pa.int32()]
    words: list[str]
    tree: str


class Heard(Outcome, total=False):
    """The words that the recogniser heard in the long recording of these utterances."""

    utterances: list[str]
    words: list[str]
    starts: list[float]
    ends: list[float]


class Passage(Outcome, total=False):
    """Where a sentence of an untimed transcript lies in its recording. Its keys mean what an Utterance's do."""

    utterance: str
    words: list[str]
    words_before: list[str]
    words_after: list[str]
    start: float
    end: float


class Timing(_Timed, Outcome, total=False):
    """One entry per spoken word, and per phone if there are any. A word with no time of its own has NaN.

    `fits` and `loud_pauses` are those of `align.fit`. `faults` says why a word's passage has no times, if so.
    """

    utterance: str
    vowels: list[_Int16]
    end: float
    phones: list[str]
    phone_starts: list[float]
    phone_ends: list[float]
    fits: list[float]
    loud_pauses: list[float]
    faults: list[str]


class Verdict(Outcome, total=False):
    """The check of a sentence's times. It `ends_in_pause` if only silence is known to lie before the next word."""

    sentence_id: str
    fit: float
    was_heard: bool
    ends_in_pause: bool


class Tracks(Outcome, total=False):
    """Frames every FRAME_S from `start` in the recording. F0 is in hertz, NaN where unvoiced; energy in decibels."""

    utterance: str
    speaker: str
    start: float
    f0: _Frames
    energy: _Frames
    low_energy: _Frames
    mid_energy: _Frames
    clipped: Annotated[Any, pa.list_(pa.bool_())]


class Parse(Outcome, total=False):
    sentence_id: str
    tree: str


class Joined(Sentence, _Timed, total=False):
    """A sentence with its times and its `full` structure."""

    next_start: float
    syllables: list[_Int16]
    syllable_source: list[str]
    symbols: list[str]
    advance: list[_Int16]
    depth: _Int16


class Exclusion(TypedDict):
    id: str
    stage: str
    reason: str


class Account(TypedDict, total=False):
    """What became of a corpus's input: account.json."""

    input: int
    kept: int
    left_out: dict[str, int]
    speakers: int | None
    grouping: str
    texts: int
    """How many distinct ones there are, if the speakers read a script."""
    too_few: bool
    parsed_without_punctuation: bool
    syllable_sources: dict[str, int]
    lifted_share: float
    """Of the arcs of dependency trees, those that crossed another."""


def _arrow_type(hint: Any) -> pa.DataType:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return parts[1]
    if origin is list and get_origin(parts[0]) is tuple:
        return pa.map_(*map(_arrow_type, get_args(parts[0])))
    if origin is list:
        return pa.list_(_arrow_type(parts[0]))
    return _arrow_type(parts[0]) if parts else {str: pa.string(), float: pa.float64(), bool: pa.bool_()}[hint]


def schema_of(row: type) -> pa.Schema:
    """The columns of a table of these rows. A list of pairs is a map."""
    return pa.schema((name, _arrow_type(hint)) for name, hint in get_type_hints(row, include_extras=True).items())


LABELS = pa.schema([("utterance", pa.string()), *((event, pa.list_(pa.string())) for event in EVENTS)])
"""For each spoken word, yes or no for a DETECTED event and a tone for the others; null where not labelled."""

OUTCOMES = pa.schema(
    dict.fromkeys(("group", "text"), pa.int32())
    | dict.fromkeys(("event", "predictor", "truth", "predicted"), pa.string())
)
"""One row per labelled word and predictor. `group` numbers the speaker, and `text` the text if there is a script."""

ANSWERS = pa.schema(dict.fromkeys(("group", "fold", "truth", "predicted"), pa.int32()))
"""A probe's class for each word or utterance, or its count of syllables."""

RECONSTRUCTION = pa.schema(
    {"group": pa.int32(), "stream": pa.string(), "predictor": pa.string()}
    | dict.fromkeys(("frames", "nats", "correct"), pa.float64())
)
"""Sums over the masked frames of each held-out utterance."""

FOLDS = pa.schema(
    {"sentence_id": pa.string(), "group": pa.int32(), "fold": pa.int16(), "text": pa.int32(), "part": pa.int16()}
)
"""See `dataset.folds.Folds`. Without a script there is no `text` and no `part`."""

STRUCTURE = pa.schema({"sentence_id": pa.string(), "symbols": pa.list_(pa.string()), "advance": pa.list_(pa.int16())})
