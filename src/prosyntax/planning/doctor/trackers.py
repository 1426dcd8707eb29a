"""Whether the pitch trackers that a plain installation lacks are at hand."""

import warnings
from collections.abc import Iterator, Sequence
from importlib import import_module

from prosyntax.planning.corpus import Corpus
from prosyntax.planning.doctor.finding import Finding

EXTRA_TRACKERS = {
    "praat": ("parselmouth", "`pip install praat-parselmouth`, which is under the GPL"),
    "world": ("pyworld", "`pip install pyworld 'setuptools<81'`, which needs a C++ compiler and Python's headers"),
}
"""Each one's module, and how to get it."""


def pitch_trackers(corpora: Sequence[Corpus]) -> Iterator[Finding]:
    for name in sorted({corpus.settings.tracks.pitch_tracker for corpus in corpora} & EXTRA_TRACKERS.keys()):
        module, remedy = EXTRA_TRACKERS[name]
        try:
            with warnings.catch_warnings(action="ignore"):
                import_module(module)
        except ImportError as error:
            yield "MISSING", f"`pitch_tracker: {name}` cannot run: {error}. Add --sdm conda, or run {remedy}."
        else:
            yield "ok", f"The pitch tracker {name} is installed."
