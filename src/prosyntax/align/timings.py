"""TIMINGS rows: one start and end per spoken word, whatever the alignment's source."""

import math
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.align.intervals import Alignment, Interval, read_alignment
from prosyntax.align.matching import match_labels
from prosyntax.errors import Unusable
from prosyntax.ragged import list_lengths, per_sentence
from prosyntax.schemas import TIMINGS, Row
from prosyntax.tables import from_columns, from_rows
from prosyntax.text.phones import is_nucleus
from prosyntax.text.words import UNKNOWN


def failed(utterance: Row, reason: object) -> Row:
    return {"utterance": utterance["id"], "stage": "align", "reason": str(reason)}


def _count_vowels(phones: Sequence[Interval], middles: Sequence[float], start: float, end: float) -> int:
    """Syllable nuclei among the phones in a stretch; 0 where any of them is unknown."""
    inside = [p.label for p in phones[bisect_left(middles, start) : bisect_left(middles, end)]]
    return 0 if UNKNOWN.intersection(inside) else sum(map(is_nucleus, inside))


def time_words(utterance: Row, alignment: Alignment, offset: float = 0) -> Row:
    """Give each spoken word the stretch from its first interval's start to its last one's end."""
    intervals = alignment.words
    stretches = [
        (intervals[span[0]].start, intervals[span[1] - 1].end) if span else (math.nan, math.nan)
        for span in match_labels(utterance["words"], [interval.label for interval in intervals])
    ]
    middles = [(phone.start + phone.end) / 2 for phone in alignment.phones]
    return {
        "utterance": utterance["id"],
        "starts": [start + offset for start, _ in stretches],
        "ends": [end + offset for _, end in stretches],
        "vowels": [_count_vowels(alignment.phones, middles, *stretch) for stretch in stretches],
        "end": alignment.end + offset,
        "phones": [phone.label for phone in alignment.phones],
        "phone_starts": [phone.start + offset for phone in alignment.phones],
        "phone_ends": [phone.end + offset for phone in alignment.phones],
    }


def _from_file(utterance: Row, tier: str | None) -> Row:
    try:
        return time_words(utterance, read_alignment(utterance["timings"], tier))
    except Unusable as error:
        return failed(utterance, error)


def import_timings(utterances: pa.Table, tier: str | None) -> pa.Table:
    """TIMINGS from each usable utterance's alignment file, or those that came in its row."""
    usable, has_file = pc.field("reason").is_null(), pc.field("timings").is_valid()
    given, filed = utterances.filter(usable & ~has_file), utterances.filter(usable & has_file)
    lengths = list_lengths(given["words"])
    own = {name: given[name] for name in ("starts", "ends", "end", "own_features")}
    vowels = per_sentence(np.zeros(lengths.sum(), np.int16), lengths)
    found = (_from_file(row, tier) for row in filed.select(["id", "words", "timings"]).to_pylist())
    return pa.concat_tables(
        [from_columns(TIMINGS, len(given), utterance=given["id"], vowels=vowels, **own), from_rows(found, TIMINGS)]
    )
