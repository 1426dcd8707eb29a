"""The feature `mpm`: the leading principal components of each word's pooled states."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sklearn.decomposition import PCA

from prosyntax.errors import InputError
from prosyntax.files.hashing import stable_number
from prosyntax.files.ragged import batched, list_lengths, starts_of
from prosyntax.files.schemas import Tracks
from prosyntax.files.tables import array_rows, word_columns
from prosyntax.mpm.encoder import Encoder, Frames
from prosyntax.mpm.pooling import pool
from prosyntax.prosody.spoken import Spoken, spoken_sentences

_FITTED_SENTENCES, _SENTENCES_AT_ONCE = 3000, 200


def _pooled(encoder: Encoder, kept: pa.Table, tracks: Sequence[Path]) -> Iterator[tuple[int, Spoken, Frames | None]]:
    """The row number and word vectors of each sentence, a shard at a time. It is encoded apart from its neighbours."""
    kept = kept.append_column("row", pa.array(np.arange(len(kept))))
    for rows in (array_rows(Tracks, path) for path in tracks):
        own = kept.filter(pc.field("utterance").isin(pa.array([r["utterance"] for r in rows], pa.string())))
        spoken = spoken_sentences(own.to_pylist(), rows, normalise="utterance")
        numbered = list(zip(own["row"].to_pylist(), spoken, strict=True))
        yield from ((row, sentence, None) for row, sentence in numbered if sentence.unheard)
        heard = [pair for pair in numbered if not pair[1].unheard]
        for chosen in batched(heard, _SENTENCES_AT_ONCE):
            states = encoder([(sentence.track("f0"), sentence.track("energy")) for _, sentence in chosen])
            for (row, sentence), frames in zip(chosen, states, strict=True):
                yield row, sentence, pool(frames, *sentence.word_frames)


def mpm_table(encoder: Encoder, kept: pa.Table, tracks: Sequence[Path], dimensions: int) -> pa.Table:
    """The components are fitted to a fixed sample of the corpus's words, without their trees."""
    order = np.argsort([stable_number(name) for name in kept["sentence_id"].to_pylist()])
    sample = sorted(_pooled(encoder, kept.take(order[:_FITTED_SENTENCES]), tracks), key=lambda found: found[0])
    words = [vectors[sentence.audible] for _, sentence, vectors in sample if vectors is not None]
    if sum(map(len, words)) <= dimensions:
        raise InputError("Too few words have audio for the feature mpm.")
    components = PCA(dimensions, whiten=True, svd_solver="covariance_eigh").fit(np.concatenate(words, dtype=float))
    lengths = list_lengths(kept["starts"])
    starts, values = starts_of(lengths), np.full((lengths.sum(), dimensions), np.nan)
    lacks: list[str | None] = [None] * len(kept)
    rest = order[_FITTED_SENTENCES:]
    for rows, found in ((order, sample), (rest, _pooled(encoder, kept.take(rest), tracks if len(rest) else ()))):
        for at, sentence, vectors in found:
            row = rows[at]
            lacks[row] = sentence.unheard
            if vectors is not None:
                own = sentence.spread(components.transform(vectors)[sentence.audible], sentence.audible)
                values[starts[row] : starts[row] + lengths[row]] = own
    columns = {f"mpm.{number}": column for number, column in enumerate(values.T, start=1)}
    return word_columns(kept["sentence_id"], lengths, columns).append_column("lack", pa.array(lacks, pa.string()))
