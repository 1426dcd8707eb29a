"""Features of word times. Pause and duration are milliseconds in 10 ms bins: 14 ms and 18 ms are both 10."""

import numpy as np
import pyarrow as pa

from prosyntax.files.ragged import Floats, Ints, flat, list_lengths
from prosyntax.language.syllables import require_syllables

BIN_MS = 10


def whole_ms(seconds: Floats) -> Floats:
    """Rounded before binning, so that 0.29 - 0.26 = 0.02999... stays in the bin of 30 ms."""
    return np.rint(seconds * 1000)


def duration_ms(starts: Floats, ends: Floats, syllables: Floats) -> Floats:
    """Each word's duration per syllable."""
    return whole_ms(ends - starts) // (BIN_MS * syllables) * BIN_MS


def pause_ms(ends: Floats, next_starts: Floats) -> Floats:
    """The silence after each word; missing where the next start is."""
    return np.maximum(whole_ms(next_starts - ends), 0) // BIN_MS * BIN_MS


def syllables_per_second(seconds: Floats, syllables: Floats, n_words: Ints) -> Floats:
    """The articulation rate over each word and up to two on either side in its sentence. Pauses do not count."""
    word, ends = np.arange(len(seconds)), np.repeat(np.cumsum(n_words), n_words)
    first, end = np.maximum(word - 2, ends - np.repeat(n_words, n_words)), np.minimum(word + 3, ends)
    counted = np.nan_to_num(syllables), np.where(np.isnan(syllables), 0, whole_ms(seconds))
    said, taken = (np.concatenate([[0], np.cumsum(values, dtype=float)]) for values in counted)
    return 1000 * (said[end] - said[first]) / np.where(np.isnan(syllables), np.nan, taken[end] - taken[first])


def _syllables(kept: pa.Table, required: bool) -> Floats:
    """Missing where they could not be counted."""
    counts = flat(kept["syllables"]).astype(np.float64)
    if required:
        require_syllables(int((counts == 0).sum()), len(counts))
    return np.where(counts > 0, counts, np.nan)


def pause(kept: pa.Table, final_pause: bool = False) -> Floats:
    next_starts = np.roll(flat(kept["starts"]), -1)
    last_words = np.cumsum(list_lengths(kept["starts"])) - 1
    next_starts[last_words] = kept["next_start"].to_numpy() if final_pause else np.nan
    return pause_ms(flat(kept["ends"]), next_starts)


def duration(kept: pa.Table, required: bool = True) -> Floats:
    return duration_ms(flat(kept["starts"]), flat(kept["ends"]), _syllables(kept, required))


def word_duration(kept: pa.Table) -> Floats:
    starts = flat(kept["starts"])
    return duration_ms(starts, flat(kept["ends"]), np.ones(len(starts)))


def speaking_rate(kept: pa.Table, required: bool = True) -> Floats:
    seconds = flat(kept["ends"]) - flat(kept["starts"])
    return syllables_per_second(seconds, _syllables(kept, required), list_lengths(kept["starts"]))
