"""The tables of sentences and of words that people read."""

from collections.abc import Callable, Collection, Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.files.ragged import ROWS_AT_ONCE, each_list
from prosyntax.language.columns import map_words
from prosyntax.language.words import bare


def sentence_table(
    kept: pa.Table,
    folds: pa.Table,
    features: Sequence[pa.Table],
    structures: Mapping[str, pa.Table],
    renderers: Mapping[str, Callable[[Sequence[str]], str]],
    metadata: Mapping[str, pa.Array],
) -> pa.Table:
    """Everything about each sentence in one table, for people."""
    columns = {
        "sentence_id": kept["sentence_id"],
        "speaker": kept["speaker"],
        "fold": folds["fold"],
        "words": map_words(bare, kept["words"]),
        "text": [" ".join(words) for words in each_list(kept["words"])],
    }
    columns |= {
        name: kept[name]
        for name in ("recording", "utterance", "starts", "ends", "syllables", "syllable_source", "tree")
    }
    for name, table in structures.items():
        columns[name] = [renderers[name](symbols) for symbols in each_list(table["symbols"])]
    columns |= _feature_columns(features, columns)
    return pa.table(columns | {f"metadata_{key}" if key in columns else key: own for key, own in metadata.items()})


def _feature_columns(features: Sequence[pa.Table], taken: Collection[str]) -> dict[str, pa.ChunkedArray]:
    found = {name.partition(":")[2]: table[name] for table in features for name in table.column_names[1:]}
    return {f"feature_{name}" if name in taken else name: column for name, column in found.items()}


def word_table(kept: pa.Table, features: Sequence[pa.Table]) -> pa.Table:
    """A row for each word, with the columns of the format `word_table` and then its features."""
    batches = kept.to_batches(ROWS_AT_ONCE)
    columns = {
        name: pa.chunked_array(batch[name].take(pc.list_parent_indices(batch["words"])) for batch in batches)
        for name in ("sentence_id", "speaker", "recording")
    }
    lists = {"word": kept["words"], "start": kept["starts"], "end": kept["ends"], "syllables": kept["syllables"]}
    lists |= _feature_columns(features, {*columns, *lists})
    return pa.table(columns | {name: pc.list_flatten(column) for name, column in lists.items()})
