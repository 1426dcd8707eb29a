"""Find the clips that the aligner forced onto a transcript that is not theirs.

Such a clip fits the acoustic model badly, and has speech where its silences should be. Either alone is
common in good clips, so both must be unusual for its speaker.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

_MEASURES = ("overall_log_likelihood", "snr")
_FEWEST_CLIPS = 8
_DEVIATIONS, _SMALLEST_DEVIATION = 2.5, 1.6
_MAD_TO_DEVIATION = 1.4826


def misfits(analysis: Iterable[Mapping[str, str]]) -> set[str]:
    """From the rows of MFA's alignment_analysis.csv, the files that lie far below their speaker's median."""
    speakers: dict[str, dict[str, list[float]]] = defaultdict(dict)
    for row in analysis:
        if all(row.get(name) for name in _MEASURES):
            speakers[row["speaker"]][row["file"]] = [float(row[name]) for name in _MEASURES]
    found: set[str] = set()
    for clips in (clips for clips in speakers.values() if len(clips) >= _FEWEST_CLIPS):
        below = np.median(list(clips.values()), axis=0) - list(clips.values())
        deviation = np.maximum(_MAD_TO_DEVIATION * np.median(np.abs(below), axis=0), _SMALLEST_DEVIATION)
        found |= {name for name, own in zip(clips, below, strict=True) if (own > _DEVIATIONS * deviation).all()}
    return found
