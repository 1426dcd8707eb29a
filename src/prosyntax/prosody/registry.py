"""The registry of per-word features."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.config.conditions import SHUFFLED
from prosyntax.errors import InputError, require_few_faults
from prosyntax.files.ragged import Floats, flat, list_lengths
from prosyntax.files.schemas import DETECTED, EVENTS, FROM_SPEECH, FROM_TEXT
from prosyntax.files.tables import word_columns
from prosyntax.prosody.families import FAMILIES
from prosyntax.prosody.timing import duration_ms, pause_ms, syllables_per_second

MPM = "mpm"


@dataclass(frozen=True)
class Feature:
    """`compute` gives one value per word, NaN where missing, or several such columns by name.

    It reads the `inputs` columns of JOINED, and those that its `source` wrote: a measured family,
    the masked prosody model, or a predictor of events. `encoding` is "ms" for a time in 10 ms bins,
    and "z" for a number on any other scale.
    """

    compute: Callable[[pa.Table, Mapping[str, Any]], Floats | dict[str, Floats]]
    inputs: tuple[str, ...] = ()
    encoding: Literal["ms", "z"] = "z"
    settings: tuple[str, ...] = ()
    """The configuration keys that `compute` reads."""
    source: str | None = None

    @property
    def from_tree(self) -> bool:
        """Such a feature would leak the answer, so it is refused as a condition."""
        return self.source == FROM_TEXT or not {"tree", "symbols", "advance", "depth"}.isdisjoint(self.inputs)

    @property
    def needs_audio(self) -> bool:
        return self.source in (MPM, FROM_SPEECH) or (self.source in FAMILIES and FAMILIES[self.source].needs_audio)


def _pause(kept: pa.Table, settings: Mapping[str, Any]) -> Floats:
    next_starts = np.roll(flat(kept["starts"]), -1)
    last_words = np.cumsum(list_lengths(kept["starts"])) - 1
    next_starts[last_words] = kept["next_start"].to_numpy() if settings["final_pause"] else np.nan
    return pause_ms(flat(kept["ends"]), next_starts)


def _duration(kept: pa.Table, _: Mapping[str, Any]) -> Floats:
    return duration_ms(flat(kept["starts"]), flat(kept["ends"]), flat(kept["syllables"]))


def _speaking_rate(kept: pa.Table, _: Mapping[str, Any]) -> Floats:
    seconds = flat(kept["ends"]) - flat(kept["starts"])
    return syllables_per_second(seconds, flat(kept["syllables"]), list_lengths(kept["starts"]))


def _stored(source: str, *names: str) -> Feature:
    """A source's columns of these names, with those that continue a name after a dot."""

    def compute(kept: pa.Table, _: Mapping[str, Any]) -> dict[str, Floats]:
        return {column: flat(kept[column]) for column in kept.column_names if column.partition(".")[0] in names}

    return Feature(compute, settings=("max_excluded_share",), source=source)


FEATURES = {
    "pause": Feature(_pause, ("starts", "ends", "next_start"), "ms", ("final_pause",)),
    "duration": Feature(_duration, ("starts", "ends", "syllables"), "ms"),
    "speaking_rate": Feature(_speaking_rate, ("starts", "ends", "syllables")),
    **{name: _stored(name, *family.columns) for name, family in FAMILIES.items()},
    **{column: _stored(name, column) for name, family in FAMILIES.items() for column in family.columns},
    **{f"{event}_posterior": _stored(FROM_SPEECH, f"{event}_posterior") for event in EVENTS},
    **{f"{event}_from_text": _stored(FROM_TEXT, f"{event}_from_text") for event in DETECTED},
    MPM: _stored(MPM, MPM),
}
ALWAYS_COMPUTED = ("pause", "duration")


def find_feature(name: str, own: Collection[str] = ()) -> Feature:
    """One of a word table's `own` columns, a registered feature, or the shuffled control of either."""
    if name in own and name not in ALWAYS_COMPUTED:
        return Feature(lambda kept, _: flat(pc.map_lookup(kept["own_features"], name, "first")), ("own_features",))
    if not name.startswith(SHUFFLED):
        return FEATURES[name]
    original = find_feature(name.removeprefix(SHUFFLED), own)

    def shuffled(kept: pa.Table, settings: Mapping[str, Any]) -> dict[str, Floats]:
        order = np.random.default_rng(settings["seed"]).permutation(list_lengths(kept["starts"]).sum())
        columns = feature_columns(name.removeprefix(SHUFFLED), original, kept, settings)
        return {SHUFFLED + column: values[order] for column, values in columns.items()}

    return replace(original, compute=shuffled, settings=(*original.settings, "seed"))


def feature_columns(name: str, feature: Feature, kept: pa.Table, settings: Mapping[str, Any]) -> dict[str, Floats]:
    values = feature.compute(kept, settings)
    return values if isinstance(values, dict) else {name: values}


def values_of(name: str, kept: pa.Table, settings: Mapping[str, Any]) -> Floats:
    """A registered feature that has one column."""
    return feature_columns(name, FEATURES[name], kept, settings)[name]


def feature_table(name: str, feature: Feature, kept: pa.Table, settings: Mapping[str, Any]) -> pa.Table:
    """Lists of values per sentence, in columns named `<encoding>:<name>`."""
    lacks = kept["lack"].drop_null().to_pylist() if "lack" in kept.column_names else []
    if lacks:
        require_few_faults(lacks, len(kept), settings["max_excluded_share"], f"sentences have no {name}")
    columns = feature_columns(name, feature, kept, settings)
    if feature.source and all(np.isnan(values).all() for values in columns.values()):
        cause = "is the audio silent?" if columns else "the labels have too few events of that kind."
        raise InputError(f"No word has a value of {name}: {cause}")
    named = {f"{feature.encoding}:{column}": values for column, values in columns.items()}
    return word_columns(kept["sentence_id"], list_lengths(kept["starts"]), named)
