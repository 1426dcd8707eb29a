"""What a per-word feature is, and its table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import ImportString

from prosyntax.config.conditions import SHUFFLED
from prosyntax.errors import InputError, require_few_faults
from prosyntax.files.ragged import Floats, flat, list_lengths
from prosyntax.files.schemas import FROM_TEXT
from prosyntax.files.tables import word_columns


@dataclass(frozen=True)
class Feature:
    """`compute`, a top-level function, gives one value per word, NaN where missing, or several such columns by name.

    It is called with the kept sentences and the `arguments`. The sentences have the `inputs` columns of Joined, and
    those that the `source` wrote: a measured family, the masked prosody model, or a predictor of events. `encoding`
    is "ms" for a time in 10 ms bins, and "z" for a number on any other scale.
    """

    compute: ImportString[Callable[..., Floats | dict[str, Floats]]]
    inputs: tuple[str, ...] = ()
    encoding: Literal["ms", "z"] = "z"
    settings: tuple[str, ...] = ()
    """The configuration keys that join the `arguments`."""
    source: str | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    shuffles: tuple[int, ...] = ()
    """The seed of each permutation that makes it a control."""

    @property
    def from_tree(self) -> bool:
        """Such a feature would leak the answer, so it is refused as a condition."""
        return self.source == FROM_TEXT or not {"tree", "symbols", "advance", "depth"}.isdisjoint(self.inputs)


def own_column(kept: pa.Table, name: str) -> Floats:
    return flat(pc.map_lookup(kept["own_features"], name, "first"))


def stored_columns(kept: pa.Table, names: Sequence[str], max_excluded_share: float) -> dict[str, Floats]:
    """A source's columns of these names, with those that continue a name after a dot."""
    if "lack" in kept.column_names:
        lacks = kept["lack"].drop_null().to_pylist()
        require_few_faults(lacks, len(kept), max_excluded_share, f"sentences have no {names[0]}")
    columns = {name: flat(kept[name]) for name in kept.column_names if name.partition(".")[0] in names}
    if all(np.isnan(values).all() for values in columns.values()):
        cause = "is the audio silent?" if columns else "the labels have too few events of that kind."
        raise InputError(f"No word has a value of {names[0]}: {cause}")
    return columns


def feature_table(name: str, feature: Feature, kept: pa.Table) -> pa.Table:
    """Lists of values per sentence, in columns named `<encoding>:<name>`."""
    lengths, prefix = list_lengths(kept["starts"]), SHUFFLED * len(feature.shuffles)
    found = feature.compute(kept, **feature.arguments)
    columns = found if isinstance(found, dict) else {name.removeprefix(prefix): found}
    for seed in feature.shuffles:
        order = np.random.default_rng(seed).permutation(lengths.sum())
        columns = {column: values[order] for column, values in columns.items()}
    named = {f"{feature.encoding}:{prefix}{column}": values for column, values in columns.items()}
    return word_columns(kept["sentence_id"], lengths, named)
