"""Which masked prosody models and probes a run has."""

import os
import re
from collections.abc import Iterable

from prosyntax.analysis.design import Probing
from prosyntax.errors import InputError, require_known
from prosyntax.mpm.probing.settings import EVENT_OF, FIXED_REPRESENTATIONS, SPEECH_MODEL, mask_of
from prosyntax.mpm.settings import RANDOM
from prosyntax.planning.corpus import Corpus


def representations_of(names: Iterable[str]) -> dict[str, str | None]:
    """Their names in file names and tables, and for a speech model its hub name or folder."""
    found: dict[str, str | None] = {}
    for given in names:
        if given in FIXED_REPRESENTATIONS or mask_of(given):
            found[given] = None
            continue
        if "/" not in given and not os.path.isdir(given):
            require_known("representation", given, [*FIXED_REPRESENTATIONS, "mpm_4", "mpm_16", f"mpm_{RANDOM}"])
        name = SPEECH_MODEL + re.sub(r"[^A-Za-z0-9_-]", "_", os.path.basename(given.rstrip("/")))
        if found.setdefault(name, given) != given:
            raise InputError(f"The speech models {found[name]} and {given} need different last parts to their names.")
    return found


def probing(probe: str, task: str, corpus: Corpus, name: str, model: str | None, was_heard: bool) -> Probing:
    """One cell's job. `was_heard` says whether the corpus is among those that are pretrained on."""
    notes = [f"the speech model is {model}"] if model else []
    if mask_of(name):
        heard = ", and was pretrained on this corpus's audio too" if was_heard else ""
        notes = [f"the masked prosody model has the {corpus.config.mpm.size} size{heard}"]
    labels_by = corpus.settings.labels_by if task in EVENT_OF else None
    return Probing(task=task, corpus=corpus.name, probe=probe, representation=name, labels_by=labels_by, notes=notes)
