"""Predict events for every word, never with a model that has heard its speaker or, in a script, its text."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from prosyntax.dataset.folds import SCRIPT_PARTS, speaker_folds
from prosyntax.dataset.script import script_texts
from prosyntax.errors import InputError
from prosyntax.files.ragged import Ints
from prosyntax.files.schemas import DETECTED, FROM_SPEECH, NO, OUTCOMES, YES
from prosyntax.files.tables import word_columns
from prosyntax.prosody.events.classifiers import classify
from prosyntax.prosody.events.settings import Ensemble
from prosyntax.prosody.events.words import Words

_FEWEST_LABELS = 20
_UNHEARD = -1


def _folds(units: Sequence[NDArray[Any]], has_labels: NDArray[np.bool_], folds: int, seed: int) -> list[Ints]:
    """The folds of the teacher's words and of the corpus's. A speaker or text that has no labels is _UNHEARD."""
    names, codes = np.unique(units[0][has_labels], return_inverse=True)
    fold_of = dict(zip(names[codes], speaker_folds(codes, folds, seed), strict=True))
    return [pd.Series(side).map(fold_of).fillna(_UNHEARD).to_numpy(int) for side in units]


def _texts(teacher: Words, words: Words) -> list[Ints] | None:
    """The text of each word on both sides, if the speakers read a script."""
    sides = [teacher] if teacher is words else [teacher, words]
    both = pa.concat_tables(side.kept.select(["words", "speaker"]) for side in sides)
    if (texts := script_texts(both["words"], both["speaker"])) is None:
        return None
    return [np.repeat(texts[: len(teacher.kept)], teacher.lengths), np.repeat(texts[-len(words.kept) :], words.lengths)]


def _rounds(
    teacher: Words, words: Words, texts: list[Ints] | None, folds: int, seed: int
) -> list[tuple[NDArray[np.bool_], NDArray[np.bool_]]]:
    """For each model, the teacher's words that it may learn from and the corpus's that it predicts."""
    has_labels = teacher.labels.notna().any(axis=1).to_numpy()
    taught, asked = _folds([teacher.speakers, words.speakers], has_labels, folds, seed)
    rounds = [(taught != fold, asked == fold) for fold in np.unique(asked)]
    if texts is None:
        return rounds
    taught, asked = _folds(texts, has_labels, SCRIPT_PARTS, seed)
    return [(may & (taught != fold), own & (asked == fold)) for may, own in rounds for fold in np.unique(asked)]


def predict(
    teacher: Words, words: Words, events: Iterable[str], predictor: str, ensemble: Ensemble, n_folds: int, seed: int
) -> tuple[pa.Table, pa.Table]:
    """The posteriors and the likeliest events of `words`, and its labelled words' outcomes.

    The `teacher`'s labels train, and it may be the same corpus. An event with too few labels is passed over.
    """
    texts = _texts(teacher, words)
    rounds, size = _rounds(teacher, words, texts, n_folds, seed), len(words.cues)
    suffix = "posterior" if predictor == FROM_SPEECH else "from_text"
    posteriors: dict[str, Any] = {}
    outcomes = []
    for event in events:
        classes, kinds = pd.factorize(teacher.labels[event].where(teacher.labelled(event)), sort=True)
        if len(kinds) < 2 or (classes >= 0).sum() < _FEWEST_LABELS:
            continue
        chances = np.full((size, len(kinds)), np.nan)
        commonest, shares = np.zeros(size, np.int64), np.zeros(size)
        for allowed, own_words in rounds:
            known, asked = (classes >= 0) & allowed, words.can_have(event) & own_words
            if not known.any():
                raise InputError(f"Predicting {event} needs labels from two speakers or more, and of two texts.")
            if asked.any():
                voices = pd.factorize(teacher.speakers[known])[0]
                found = classify(teacher.cues[known], classes[known], voices, words.cues[asked], ensemble)
                chances[asked] = np.pad(found, ((0, 0), (0, len(kinds) - found.shape[1])))
                commonest[asked], shares[asked] = np.bincount(classes[known]).argmax(), classes[known].mean()
        named = {f"{event}_{suffix}.{kind}": column for kind, column in zip(kinds, chances.T, strict=True)}
        posteriors |= {f"{event}_{suffix}": named[f"{event}_{suffix}.{YES}"]} if event in DETECTED else named
        # Halfway between a half and the event's own share: a rare event would otherwise be missed far too often.
        chosen = chances[:, -1] > (0.5 + shares) / 2 if event in DETECTED else chances.argmax(axis=1)
        posteriors[event] = kinds[chosen.astype(int)].to_numpy(object)
        answers = {predictor: posteriors[event], "majority": kinds[commonest]}
        answers |= {name: np.where(rule, YES, NO) for (own, name), rule in words.rules.items() if own == event}
        base = {"event": event, "group": pd.factorize(words.speakers)[0], "truth": words.labels[event]}
        base["text"] = texts[1] if texts else None
        for name, answer in answers.items():
            outcomes.append(pd.DataFrame(base | {"predictor": name, "predicted": answer})[words.labelled(event)])
    if not posteriors:
        raise InputError(f"No event has {_FEWEST_LABELS} labels or more, of at least two kinds.")
    table = pa.Table.from_pandas(pd.concat(outcomes), OUTCOMES, preserve_index=False)
    return word_columns(words.kept["sentence_id"], words.lengths, posteriors), table
