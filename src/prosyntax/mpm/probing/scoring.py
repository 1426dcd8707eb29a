"""Cross-validate one probe of one representation on one task."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from prosyntax.dataset.folds import speaker_folds
from prosyntax.errors import InputError
from prosyntax.files.progress import progress
from prosyntax.files.schemas import ANSWERS, FRAME_S
from prosyntax.mpm.pooling import pool
from prosyntax.mpm.probing.probes import Prober
from prosyntax.mpm.probing.settings import ProbeSchedule, frames_per_vector
from prosyntax.mpm.probing.store import places
from prosyntax.mpm.probing.tasks import IGNORED, Material, examples

_NEEDS = {"syllables": "aligned phones", "emotion": "audio"}


def probe(
    task: str, representation: Path, name: str, files: Material, width: int | None, settings: ProbeSchedule, seed: int
) -> pa.Table:
    """ANSWERS for every example, each from the fold that held its speaker out.

    A syllable is counted for each run of windows that are taken for vowels.
    """
    found = sorted(examples(task, files, whole=not width), key=lambda example: example.utterance)
    groups = np.unique([example.speaker for example in found], return_inverse=True)[1]
    if not groups.any():
        raise InputError(f"The task {task} needs {_NEEDS.get(task, 'labels')} from two speakers or more.")
    folds = speaker_folds(groups, settings.folds, seed)
    stored, rows = np.load(representation, mmap_mode="r"), places(files.tracks, name)
    step = FRAME_S * frames_per_vector(name)
    units = [pool(stored[rows[e.utterance]], e.starts / step, e.ends / step) for e in found]
    prober = Prober(width, max(2, 1 + max(e.targets.max() for e in found)), task == "emotion", settings)
    columns = []
    for fold in np.unique(folds).tolist():
        training, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        prober.train([units[at] for at in training], [found[at].targets for at in training], seed + fold)
        for at, answers in zip(test, prober.answers([units[at] for at in test]), strict=True):
            truth = found[at].targets
            if task == "syllables":
                truth, answers = np.array([[found[at].syllables], [(np.diff(answers, prepend=0) > 0).sum()]])
            columns.append(np.stack(np.broadcast_arrays(groups[at], fold, truth, answers))[:, truth != IGNORED])
        progress(f"fold {fold + 1} of {folds.max() + 1}")
    return pa.table(list(np.concatenate(columns, axis=1, dtype=np.int32)), schema=ANSWERS)
