"""The families of features that are measured from audio or phones, and what each one needs.

Each is the module of its name in `prosyntax.prosody`. Nothing here imports one, so planning stays quick.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Family:
    """`columns` name what its `measure` returns. Each is a feature, and so is the family as a whole."""

    columns: tuple[str, ...]
    needs_audio: bool = True
    reads_phones: bool = False


def _named(prefix: str, parts: str) -> tuple[str, ...]:
    return tuple(f"{prefix}_{part}" for part in parts.split())


_SUMMARIES = "mean max min sd slope reset"
_RHYTHM = "percent_v delta_v delta_c npvi"

FAMILIES = {
    "pitch": Family(_named("pitch", _SUMMARIES)),
    "intensity": Family(_named("intensity", f"{_SUMMARIES} emphasis")),
    "creak": Family(("creak",)),
    "tilt": Family(_named("tilt", "shape amplitude duration peak")),
    "tcog": Family(_named("tcog", "time height")),
    "qcm": Family(_named("qcm", "1 2 3 4")),
    "piecewise": Family(_named("piecewise", "start knee end time")),
    "bezier": Family(_named("bezier", "0 1 2 3")),
    "momel": Family(_named("momel", "targets high low time")),
    "fujisaki": Family(_named("fujisaki", "phrase accent share")),
    "wavelet": Family(("prominence", "boundary_strength"), reads_phones=True),
    "lengthening": Family(("phone_lengthening", "vowel_lengthening", "rhyme_lengthening"), False, True),
    "rhythm": Family(tuple(_RHYTHM.split()), False, True),
    "speaker_rhythm": Family(_named("speaker", _RHYTHM), False, True),
}

EVENT_CUES = {"lengthening": "timing", "pitch": "pitch", "intensity": "intensity", "creak": "intensity"}
EVENT_CUES |= {"tilt": "shape", "tcog": "shape", "bezier": "shape", "qcm": "qcm", "wavelet": "wavelet"}
"""The families from which events are detected. Fusion has a classifier for each kind of cue."""
