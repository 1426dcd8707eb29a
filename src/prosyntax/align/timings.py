"""One start and end per spoken word, whatever the alignment's source."""

import math
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.align.intervals import Alignment, read_alignment
from prosyntax.align.matching import Span, match_labels
from prosyntax.errors import Unusable
from prosyntax.files.ragged import list_lengths, per_sentence
from prosyntax.files.schemas import Timing, Utterance
from prosyntax.files.tables import from_columns, from_rows
from prosyntax.files.textgrids import Interval
from prosyntax.language.phones import is_nucleus, unambiguous
from prosyntax.language.speech import ENGLISH, Speech
from prosyntax.language.words import UNKNOWN, is_note, is_unknown


def failed(utterance: Utterance, reason: object) -> Timing:
    return {"utterance": utterance["id"], "stage": "align", "reason": str(reason)}


def _count_vowels(phones: Sequence[Interval], middles: Sequence[float], start: float, end: float) -> int:
    """Syllable nuclei among the phones in a stretch; 0 where any of them is unknown."""
    inside = [p.label for p in phones[bisect_left(middles, start) : bisect_left(middles, end)]]
    return 0 if UNKNOWN.intersection(inside) else sum(map(is_nucleus, inside))


def _stretch(intervals: Sequence[Interval], span: Span | None) -> tuple[float, float]:
    """From a word's first interval to its last. What the alignment itself has in brackets is no word."""
    own = intervals[slice(*span)] if span else []
    if not own or (is_note(own[0].label) and not is_unknown(own[0].label)):
        return math.nan, math.nan
    return own[0].start, own[-1].end


def time_words(utterance: Utterance, alignment: Alignment, offset: float = 0, speech: Speech = ENGLISH) -> Timing:
    if not alignment.words:
        raise Unusable("the alignment has no words")
    spans = match_labels(utterance["words"], [interval.label for interval in alignment.words], speech=speech)
    stretches = [_stretch(alignment.words, span) for span in spans]
    phones = [phone._replace(label=unambiguous(phone.label, speech)) for phone in alignment.phones]
    middles = [(phone.start + phone.end) / 2 for phone in alignment.phones]
    return {
        "utterance": utterance["id"],
        "starts": [start + offset for start, _ in stretches],
        "ends": [end + offset for _, end in stretches],
        "vowels": [_count_vowels(phones, middles, *stretch) for stretch in stretches],
        "end": alignment.end + offset,
        "phones": [phone.label for phone in phones],
        "phone_starts": [phone.start + offset for phone in alignment.phones],
        "phone_ends": [phone.end + offset for phone in alignment.phones],
    }


def _from_file(utterance: Utterance, tier: str | None, speech: Speech) -> Timing:
    try:
        return time_words(utterance, read_alignment(str(utterance["timings"]), tier), speech=speech)
    except Unusable as error:
        return failed(utterance, error)


def import_timings(utterances: pa.Table, tier: str | None, speech: Speech = ENGLISH) -> pa.Table:
    """Times from each usable utterance's alignment file, or those that came in its row."""
    usable, has_file = pc.field("reason").is_null(), pc.field("timings").is_valid()
    given, filed = utterances.filter(usable & ~has_file), utterances.filter(usable & has_file)
    lengths = list_lengths(given["words"])
    own = {name: given[name] for name in ("starts", "ends", "end", "own_features")}
    vowels = per_sentence(np.zeros(lengths.sum(), np.int16), lengths)
    found = (_from_file(row, tier, speech) for row in filed.select(["id", "words", "timings"]).to_pylist())
    return pa.concat_tables(
        [from_columns(Timing, len(given), utterance=given["id"], vowels=vowels, **own), from_rows(found, Timing)]
    )
