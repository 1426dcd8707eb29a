"""Measure one family for all the sentences of a shard."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa

from prosyntax.files.ragged import Floats
from prosyntax.files.tables import word_columns
from prosyntax.prosody.families import Family
from prosyntax.prosody.spoken import Spoken


def _without_phones(sentence: Spoken) -> str | None:
    phones = sentence.timing["phones"] if sentence.timing else None
    return "the alignment has no phones" if phones is None or not len(phones) else None


def measure_family(
    family: Family, measure: Callable[[Spoken], Floats], ids: Sequence[str], sentences: Sequence[Spoken]
) -> pa.Table:
    """Lists of the family's values. `lack` says why a sentence has none at all."""
    lacks = [sentence.unheard if family.needs_audio else _without_phones(sentence) for sentence in sentences]
    blocks = [
        np.full((len(sentence.starts), len(family.columns)), np.nan) if lack else measure(sentence)
        for sentence, lack in zip(sentences, lacks, strict=True)
    ]
    values = np.concatenate([np.zeros((0, len(family.columns))), *blocks])
    lengths = np.array([len(block) for block in blocks], np.int64)
    table = word_columns(ids, lengths, dict(zip(family.columns, values.T, strict=True)))
    return table.append_column("lack", pa.array(lacks, pa.string()))
