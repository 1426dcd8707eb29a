"""What each task asks about each utterance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from prosyntax.files.ragged import Floats, Ints
from prosyntax.files.schemas import FRAME_S, NO, YES, Row, Timing, Tracks, Utterance
from prosyntax.files.tables import array_rows, read_rows, read_table
from prosyntax.language.phones import is_nucleus
from prosyntax.language.words import UNKNOWN
from prosyntax.mpm.probing.settings import EVENT_OF

IGNORED = -1
_SYLLABLE_WINDOW_S, _EMOTION_WINDOW_S = 0.04, 0.16


@dataclass(frozen=True)
class Example:
    """An utterance's units, in seconds from its first frame, and a class for each or one for all."""

    utterance: str
    speaker: str
    starts: Floats
    ends: Floats
    targets: Ints
    syllables: int = 0


def _windows(seconds: float, width: float) -> tuple[Floats, Floats]:
    starts = np.arange(max(1, round(seconds / width))) * width
    return starts, starts + width


def _syllables(timing: Timing, offset: float, seconds: float) -> tuple[Floats, Floats, Ints, int] | None:
    """Whether each window's middle is in a vowel. With an unknown phone, the true count is not known."""
    phones = timing["phones"] or []
    vowels = np.array(list(map(is_nucleus, phones)), bool)
    if not vowels.any() or UNKNOWN.intersection(phones):
        return None
    starts, ends = _windows(seconds, _SYLLABLE_WINDOW_S)
    begun, ended = (
        np.searchsorted(np.array(times)[vowels], offset + (starts + ends) / 2)
        for times in (timing["phone_starts"], timing["phone_ends"])
    )
    return starts, ends, (begun > ended).astype(np.int64), int(vowels.sum())


def _words(task: str, timing: Timing, labels: Row, offset: float) -> tuple[Floats, Floats, Ints] | None:
    """The last word always ends a phrase, so it is no test of finding boundaries."""
    targets = np.array([{YES: 1, NO: 0}.get(label, IGNORED) for label in labels[EVENT_OF[task]]])
    if task == "boundary":
        targets[-1] = IGNORED
    starts, ends = np.array([timing["starts"], timing["ends"]]) - offset
    timed = ~np.isnan(starts + ends)
    return (starts[timed], ends[timed], targets[timed]) if (targets[timed] != IGNORED).any() else None


@dataclass(frozen=True)
class Material:
    """A corpus's files. A task has only those that it reads."""

    tracks: Sequence[Path]
    timings: Sequence[Path] = ()
    labels: Path | None = None
    manifests: Sequence[Path] = ()


def examples(task: str, files: Material, whole: bool) -> Iterator[Example]:
    """`whole` makes an emotion's clip one unit."""
    described = read_rows(Utterance, *files.manifests, columns=["id", "metadata"])
    emotions = {row["id"]: value for row in described for key, value in row["metadata"] or () if key == "emotion"}
    classes = sorted(set(emotions.values()))
    timings = {row["utterance"]: row for row in read_rows(Timing, *files.timings) if not row["reason"]}
    labels = {row["utterance"]: row for row in read_table(files.labels).to_pylist()} if files.labels else {}
    for path in files.tracks:
        for row in array_rows(Tracks, path, columns=["utterance", "speaker", "start", "clipped", "reason"]):
            name = row["utterance"]
            if row["reason"] or name not in (emotions if task == "emotion" else timings):
                continue
            seconds = len(row["clipped"]) * FRAME_S
            if task == "emotion":
                spans = _windows(seconds, seconds if whole else _EMOTION_WINDOW_S)
                yield Example(name, row["speaker"], *spans, np.array([classes.index(emotions[name])]))
            elif task == "syllables":
                if counted := _syllables(timings[name], row["start"], seconds):
                    yield Example(name, row["speaker"], *counted)
            elif name in labels and (words := _words(task, timings[name], labels[name], row["start"])):
                yield Example(name, row["speaker"], *words)
