"""The registry of per-word features."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.conditions import SHUFFLED
from prosyntax.features.timing import Floats, duration_ms, pause_ms
from prosyntax.tables import flat, list_lengths, per_sentence


@dataclass(frozen=True)
class Feature:
    """`compute` gives one value per word, NaN where missing, from the `inputs` columns of JOINED.

    `encoding` is "ms" for a time in 10 ms bins, and "z" for a number on any other scale.
    """

    compute: Callable[[pa.Table, Mapping[str, Any]], Floats]
    inputs: tuple[str, ...]
    encoding: Literal["ms", "z"]
    settings: tuple[str, ...] = ()
    """The configuration keys that `compute` reads."""

    @property
    def from_tree(self) -> bool:
        """Such a feature would leak the answer, so it is refused as a condition."""
        return not {"tree", "symbols", "advance", "depth"}.isdisjoint(self.inputs)


def _pause(kept: pa.Table, settings: Mapping[str, Any]) -> Floats:
    next_starts = np.roll(flat(kept["starts"]), -1)
    last_words = np.cumsum(list_lengths(kept["starts"])) - 1
    next_starts[last_words] = kept["next_start"].to_numpy() if settings["final_pause"] else np.nan
    return pause_ms(flat(kept["ends"]), next_starts)


def _duration(kept: pa.Table, _: Mapping[str, Any]) -> Floats:
    return duration_ms(flat(kept["starts"]), flat(kept["ends"]), flat(kept["syllables"]))


FEATURES = {
    "pause": Feature(_pause, ("starts", "ends", "next_start"), "ms", ("final_pause",)),
    "duration": Feature(_duration, ("starts", "ends", "syllables"), "ms"),
}


def find_feature(name: str) -> Feature:
    """A registered feature, the shuffled control of one, or else a word table's own column."""
    if name in FEATURES:
        return FEATURES[name]
    if name.startswith(SHUFFLED):
        original = find_feature(name.removeprefix(SHUFFLED))

        def shuffled(kept: pa.Table, settings: Mapping[str, Any]) -> Floats:
            return np.random.default_rng(settings["seed"]).permutation(original.compute(kept, settings))

        return Feature(shuffled, original.inputs, original.encoding, (*original.settings, "seed"))
    return Feature(lambda kept, _: flat(pc.map_lookup(kept["own_features"], name, "first")), ("own_features",), "z")


def feature_table(name: str, kept: pa.Table, settings: Mapping[str, Any]) -> pa.Table:
    """One list of values per sentence. The column's name says how they are to be encoded."""
    feature = find_feature(name)
    values = per_sentence(feature.compute(kept, settings), list_lengths(kept["starts"]))
    return pa.table({"sentence_id": kept["sentence_id"], feature.encoding: values})
