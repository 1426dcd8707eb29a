"""What the analyses need to know of each sentence."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.errors import require_known
from prosyntax.files.ragged import each_list, list_lengths
from prosyntax.files.schemas import METADATA
from prosyntax.files.tables import read_table
from prosyntax.language.words import bare


def metadata_of(kept: pa.Table, manifests: Sequence[Path]) -> dict[str, pa.Array]:
    """By key, what the corpus says of each sentence's utterance; null where it says nothing."""
    utterances = pa.concat_tables(read_table(path, ["id", "metadata"]) for path in manifests)
    if not (keys := {key for chunk in utterances["metadata"].chunks for key in pc.unique(chunk.keys).to_pylist()}):
        return {}
    maps = utterances["metadata"].take(pc.index_in(kept["utterance"], utterances["id"].combine_chunks()))
    return {key: pc.map_lookup(maps, key, "first") for key in sorted(keys)}


def groupings(kept: pa.Table, manifests: Sequence[Path], keys: Collection[str]) -> dict[str, pa.Array]:
    """The chosen metadata, with the speaker and the recording among them. The rest may quote the corpus."""
    found = metadata_of(kept, manifests) | {name: kept[name] for name in ("speaker", "recording")} if keys else {}
    for key in keys:
        require_known("metadata in `group_by`:", key, found)
    return {key: found[key] for key in keys}


def is_disfluent(words: list[str], filled_pauses: Collection[str]) -> bool:
    """Whether a sentence has a filled pause, or the same word twice in a row."""
    plain = [bare(word) for word in words]
    return any(word in filled_pauses for word in plain) or any(a == b for a, b in pairwise(plain))


def covariate_table(
    kept: pa.Table, folds: pa.Table, filled_pauses: Collection[str], metadata: Mapping[str, pa.Array]
) -> pa.Table:
    """It holds none of the corpus's text."""
    fillers = {bare(word) for word in filled_pauses}
    terminals, phrases = [], []
    for symbols in each_list(kept["symbols"]):
        phrases.append(symbols.count(")"))
        terminals.append(len(symbols) - 2 * phrases[-1])
    columns = {
        "n_words": list_lengths(kept["words"]),
        "n_terminals": terminals,
        "n_phrases": phrases,
        "depth": kept["depth"],
        "disfluent": [is_disfluent(words, fillers) for words in each_list(kept["words"])],
        **{METADATA + key: values for key, values in metadata.items()},
    }
    return pa.table(dict(zip(folds.column_names, folds.columns, strict=True)) | columns)
