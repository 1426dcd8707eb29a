"""Taylor's Tilt model, with one event at each word's pitch peak."""

import numpy as np

from prosyntax.files.ragged import Floats
from prosyntax.files.schemas import FRAME_S
from prosyntax.prosody.spoken import Spoken, filled, voiced_edges


def _balance(rise: Floats, fall: Floats) -> Floats:
    return np.divide(rise - fall, rise + fall, out=np.full(len(rise), np.nan), where=rise + fall > 0)


def measure(sentence: Spoken) -> Floats:
    """Tilt, amplitude, duration and the peak's place in the word.

    The rise starts at the lowest point before the peak, and the fall ends at the lowest after it.
    tilt = (A_rise - A_fall) / 2(A_rise + A_fall) + (D_rise - D_fall) / 2(D_rise + D_fall).
    """
    pitch, words = sentence.pitch, sentence.voiced
    first, last = (edge[:, None] for edge in voiced_edges(sentence.by_word(pitch, words)))
    rows = sentence.by_word(filled(pitch), words)
    frame, each = np.arange(rows.shape[1]), np.arange(len(rows))
    peak = np.where((frame >= first) & (frame <= last), rows, -np.inf).argmax(axis=1)
    # Of equally low points, the one nearest the peak bounds the event.
    start = frame[-1] - np.where((frame >= first) & (frame <= peak[:, None]), rows, np.inf)[:, ::-1].argmin(axis=1)
    end = np.where((frame >= peak[:, None]) & (frame <= last), rows, np.inf).argmin(axis=1)
    rise, fall = rows[each, peak] - rows[each, start], rows[each, peak] - rows[each, end]
    tilt = (_balance(rise, fall) + _balance(peak - start, end - peak)) / 2
    place = peak / np.subtract(*sentence.word_frames[::-1])[words]
    return sentence.spread(np.column_stack([tilt, rise + fall, (end - start) * FRAME_S, place]), words)
