"""Tables cut from the kept sentences: one per structure, the covariates, and the readable exports."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.estimators.contexts import bare_words
from prosyntax.files.ragged import ROWS_AT_ONCE, list_lengths
from prosyntax.files.schemas import STRUCTURE
from prosyntax.language.words import bare
from prosyntax.syntax.structures import STRUCTURES
from prosyntax.syntax.trees import Linearised


def _lists(column: pa.ChunkedArray) -> Iterator[list[str]]:
    for first in range(0, len(column), ROWS_AT_ONCE):
        yield from column.slice(first, ROWS_AT_ONCE).to_pylist()


def structure_table(name: str, kept: pa.Table) -> pa.Table:
    """The STRUCTURE table of one structure."""
    batches = []
    for batch in kept.to_batches(ROWS_AT_ONCE):
        full = map(Linearised, batch["symbols"].to_pylist(), batch["advance"].to_pylist())
        symbols, advance = zip(*map(STRUCTURES[name].reduce, full), strict=True)
        batches.append(pa.record_batch([batch["sentence_id"], symbols, advance], schema=STRUCTURE))
    return pa.Table.from_batches(batches)


def is_disfluent(words: list[str], filled_pauses: Collection[str]) -> bool:
    """Whether a sentence has a filled pause, or the same word twice in a row."""
    plain = [bare(word) for word in words]
    return any(word in filled_pauses for word in plain) or any(a == b for a, b in pairwise(plain))


def covariate_table(kept: pa.Table, folds: pa.Table, filled_pauses: Collection[str]) -> pa.Table:
    """What the analyses need to know of each sentence. It holds none of the corpus's text."""
    fillers = {bare(word) for word in filled_pauses}
    terminals, phrases = [], []
    for symbols in _lists(kept["symbols"]):
        phrases.append(symbols.count(")"))
        terminals.append(len(symbols) - 2 * phrases[-1])
    columns = {
        "n_words": list_lengths(kept["words"]),
        "n_terminals": terminals,
        "n_phrases": phrases,
        "depth": kept["depth"],
        "disfluent": [is_disfluent(words, fillers) for words in _lists(kept["words"])],
    }
    return pa.table(dict(zip(folds.column_names, folds.columns, strict=True)) | columns)


def sentence_table(
    kept: pa.Table, folds: pa.Table, features: Mapping[str, pa.Table], structures: Mapping[str, pa.Table]
) -> pa.Table:
    """Everything about each sentence in one table, for people. No job reads it."""
    columns = {
        "sentence_id": kept["sentence_id"],
        "speaker": kept["speaker"],
        "fold": folds["fold"],
        "words": bare_words(kept["words"]),
        "text": [" ".join(words) for words in _lists(kept["words"])],
    }
    columns |= {
        name: kept[name]
        for name in ("recording", "utterance", "starts", "ends", "syllables", "syllable_source", "tree")
    }
    for name, table in structures.items():
        columns[name] = [STRUCTURES[name].render(symbols) for symbols in _lists(table["symbols"])]
    return pa.table(columns | _feature_columns(features, columns))


def _feature_columns(features: Mapping[str, pa.Table], taken: Collection[str]) -> dict[str, pa.ChunkedArray]:
    found = {name.partition(":")[2]: table[name] for table in features.values() for name in table.column_names[1:]}
    return {f"feature_{name}" if name in taken else name: column for name, column in found.items()}


def word_table(kept: pa.Table, features: Mapping[str, pa.Table]) -> pa.Table:
    """A row for each word, with the columns of the format `word_table` and then its features."""
    batches = kept.to_batches(ROWS_AT_ONCE)
    columns = {
        name: pa.chunked_array(batch[name].take(pc.list_parent_indices(batch["words"])) for batch in batches)
        for name in ("sentence_id", "speaker", "recording")
    }
    lists = {"word": kept["words"], "start": kept["starts"], "end": kept["ends"], "syllables": kept["syllables"]}
    lists |= _feature_columns(features, {*columns, *lists})
    return pa.table(columns | {name: pc.list_flatten(column) for name, column in lists.items()})
