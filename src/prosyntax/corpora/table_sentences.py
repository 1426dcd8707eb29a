"""Which rows of a word table make a sentence, and its speaker and recording."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prosyntax.files.folders import composed
from prosyntax.files.ragged import Ints, encoded


@dataclass(frozen=True)
class Owners:
    """The speaker, the recording, or another column's value, of each sentence."""

    codes: Ints
    """-1 where its rows name none."""
    names: pa.Array
    is_mixed: NDArray[np.bool_]
    """Whether its rows name several."""


@dataclass(frozen=True)
class Sentences:
    of_row: Ints
    ids: list[str]
    recordings: Owners
    speakers: Owners


def owners(cells: pa.ChunkedArray, sentence: Ints) -> Owners:
    code_of_row, names = encoded(cells)
    named = np.flatnonzero(pc.binary_length(names).to_numpy()[code_of_row])
    codes = np.full(sentence.max() + 1, -1)
    codes[sentence[named]] = code_of_row[named]
    disagreeing = np.bincount(sentence[named], codes[sentence[named]] != code_of_row[named], len(codes))
    return Owners(codes, names.take(pa.array(codes, mask=codes < 0)), disagreeing > 0)


def _by_id(ids: pa.ChunkedArray, recordings: pa.ChunkedArray, speakers: pa.ChunkedArray) -> Sentences:
    of_row, distinct = encoded(ids)
    names = [composed(name) for name in distinct.to_pylist()]
    return Sentences(of_row, names, owners(recordings, of_row), owners(speakers, of_row))


def _filled_down(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.fill_null_forward(pc.if_else(pc.equal(cells, ""), None, cells))


def sentences_of(ids: pa.ChunkedArray, recordings: pa.ChunkedArray, speakers: pa.ChunkedArray) -> Sentences:
    """Rows with one id are a sentence. Ids that start again for each recording or speaker get those in front."""
    sentences = _by_id(ids, recordings, speakers)
    if max(sentences.recordings.is_mixed.mean(), sentences.speakers.is_mixed.mean()) <= 0.5:
        return sentences
    ids = pc.binary_join_element_wise(_filled_down(recordings), _filled_down(speakers), ids, "/", null_handling="skip")
    return _by_id(ids, recordings, speakers)
