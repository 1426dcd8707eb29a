"""The registry of per-word features."""

from collections.abc import Collection
from dataclasses import replace

from prosyntax.config.conditions import SHUFFLED
from prosyntax.files.schemas import DETECTED, EVENTS, FROM_SPEECH, FROM_TEXT
from prosyntax.prosody import timing
from prosyntax.prosody.families import FAMILIES
from prosyntax.prosody.feature import Feature, own_column, stored_columns

MPM = "mpm"


def _stored(source: str, *names: str) -> Feature:
    return Feature(stored_columns, settings=("max_excluded_share",), source=source, arguments={"names": names})


FEATURES = {
    "pause": Feature(timing.pause, ("starts", "ends", "next_start"), "ms", ("final_pause",)),
    "duration": Feature(timing.duration, ("starts", "ends", "syllables"), "ms"),
    "word_duration": Feature(timing.word_duration, ("starts", "ends"), "ms"),
    "speaking_rate": Feature(timing.speaking_rate, ("starts", "ends", "syllables")),
    **{name: _stored(name, *family.columns) for name, family in FAMILIES.items()},
    **{column: _stored(name, column) for name, family in FAMILIES.items() for column in family.columns},
    **{f"{event}_posterior": _stored(FROM_SPEECH, f"{event}_posterior") for event in EVENTS},
    **{f"{event}_from_text": _stored(FROM_TEXT, f"{event}_from_text") for event in DETECTED},
    MPM: _stored(MPM, MPM),
}
ALWAYS_COMPUTED = ("pause", "duration")


def needs_audio(feature: Feature) -> bool:
    return feature.source in (MPM, FROM_SPEECH) or (feature.source in FAMILIES and FAMILIES[feature.source].needs_audio)


def find_feature(name: str, own: Collection[str] = (), seed: int = 0) -> Feature:
    """One of a corpus's `own` columns, a registered feature, or the shuffled control of either."""
    if name in own and name not in ALWAYS_COMPUTED:
        return Feature(own_column, ("own_features",), arguments={"name": name})
    if not name.startswith(SHUFFLED):
        return FEATURES[name]
    original = find_feature(name.removeprefix(SHUFFLED), own, seed)
    return replace(original, shuffles=(*original.shuffles, seed))


def needs_syllables(feature: Feature) -> bool:
    return "syllables" in feature.inputs


def unasked(feature: Feature) -> Feature:
    """One that is there only for the exports. It is missing, and not refused, where syllables cannot be counted."""
    return replace(feature, arguments=feature.arguments | {"required": False}) if needs_syllables(feature) else feature
