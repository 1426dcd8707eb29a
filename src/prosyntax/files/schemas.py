"""The columns of the tables that stages exchange.

A row that is left out keeps travelling, with its `stage` and `reason` set, so that at every stage
input = kept + left out.
"""

from typing import Any

import pyarrow as pa

Row = dict[str, Any]

FRAME_S = 0.01
SILENCE_DB = -80
"""A frame of TRACKS with less energy is silent, however quiet its recording is."""

_TEXT, _TEXTS = pa.string(), pa.list_(pa.string())
_NUMBER, _NUMBERS = pa.float64(), pa.list_(pa.float64())
_COUNTS = pa.list_(pa.int16())
_OUTCOME = [("stage", _TEXT), ("reason", _TEXT)]
_TIMES = [("starts", _NUMBERS), ("ends", _NUMBERS)]
_OWN_FEATURES = ("own_features", pa.map_(_TEXT, _NUMBERS))

UTTERANCES = pa.schema(
    [
        ("id", _TEXT),
        ("speaker", _TEXT),
        ("recording", _TEXT),
        ("words", _TEXTS),
        ("is_sentence", pa.bool_()),
        ("tree", _TEXT),
        ("audio", _TEXT),
        ("audio_sha256", _TEXT),
        ("channel", pa.int8()),
        ("start", _NUMBER),
        ("end", _NUMBER),
        ("timings", _TEXT),
        ("timings_sha256", _TEXT),
        ("emotion", pa.int8()),
        *_TIMES,
        _OWN_FEATURES,
        *_OUTCOME,
    ]
)
"""What every reader returns. Times come from `audio`, from a `timings` file, or in the row."""

UNKNOWN_SPEAKER = "unknown"
"""Stands for all the voices of a corpus that names none."""

SENTENCES = pa.schema(
    [
        ("sentence_id", _TEXT),
        ("utterance", _TEXT),
        ("speaker", _TEXT),
        ("recording", _TEXT),
        ("first_word", pa.int32()),
        ("words", _TEXTS),
        ("tree", _TEXT),
        *_OUTCOME,
    ]
)

TIMINGS = pa.schema(
    [
        ("utterance", _TEXT),
        *_TIMES,
        ("vowels", _COUNTS),
        ("end", _NUMBER),
        ("phones", _TEXTS),
        ("phone_starts", _NUMBERS),
        ("phone_ends", _NUMBERS),
        _OWN_FEATURES,
        *_OUTCOME,
    ]
)
"""One entry per spoken word, and per phone if there are any, in seconds. A word with no time of its own has NaN."""

TRACKS = pa.schema(
    [
        ("utterance", _TEXT),
        ("speaker", _TEXT),
        ("start", _NUMBER),
        *((name, pa.list_(pa.float32())) for name in ("f0", "energy", "low_energy", "mid_energy")),
        ("clipped", pa.list_(pa.bool_())),
        *_OUTCOME,
    ]
)
"""Frames every FRAME_S from `start` in the recording. F0 is in hertz, NaN where unvoiced; energy in decibels."""

TREES = pa.schema([("sentence_id", _TEXT), ("tree", _TEXT), *_OUTCOME])

JOINED = pa.schema(
    [
        *SENTENCES,
        *_TIMES,
        ("next_start", _NUMBER),
        ("syllables", _COUNTS),
        ("syllable_source", _TEXTS),
        ("symbols", _TEXTS),
        ("advance", _COUNTS),
        ("depth", pa.int16()),
        _OWN_FEATURES,
    ]
)

YES, NO = "yes", "no"
FROM_SPEECH, FROM_TEXT = "speech", "text"
"""The two predictors of events."""

DETECTED = ("accent", "intermediate", "intonational")
EVENTS = (*DETECTED, "accent_type", "phrase_accent", "boundary_tone")
LABELS = pa.schema([("utterance", _TEXT), *((event, _TEXTS) for event in EVENTS)])
"""For each spoken word, yes or no for a DETECTED event and a tone for the others; null where not labelled."""

OUTCOMES = pa.schema([("group", pa.int32()), *((name, _TEXT) for name in ("event", "predictor", "truth", "predicted"))])
"""One row per labelled word and predictor. `group` numbers the speaker."""

ANSWERS = pa.schema([(name, pa.int32()) for name in ("group", "fold", "truth", "predicted")])
"""A probe's class for each word or utterance, or its count of syllables."""

RECONSTRUCTION = pa.schema(
    [("group", pa.int32()), ("stream", _TEXT), ("predictor", _TEXT)]
    + [(name, _NUMBER) for name in ("frames", "nats", "correct")]
)
"""Sums over the masked frames of each held-out utterance."""

FOLDS = pa.schema([("sentence_id", _TEXT), ("group", pa.int32()), ("fold", pa.int16())])

STRUCTURE = pa.schema([("sentence_id", _TEXT), ("symbols", _TEXTS), ("advance", _COUNTS)])


def voice_of(row: Row, shard_by: str) -> tuple[str, str]:
    """Whose statistics a row shares: its speaker's, or where shards are conversations, its speaker's in that one."""
    return row["speaker"], row[shard_by]
