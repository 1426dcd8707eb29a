"""Predict events for every word, never with a model that has heard its speaker."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from prosyntax.dataset.folds import speaker_folds
from prosyntax.errors import InputError
from prosyntax.files.schemas import DETECTED, FROM_SPEECH, NO, OUTCOMES, YES
from prosyntax.files.tables import word_columns
from prosyntax.prosody.events.classifiers import classify
from prosyntax.prosody.events.words import Words

_FEWEST_LABELS = 20
_UNHEARD = -1


def predict(
    teacher: Words, words: Words, events: Iterable[str], predictor: str, settings: Mapping[str, Any]
) -> tuple[pa.Table, pa.Table]:
    """The posteriors and the likeliest events of `words`, and its labelled words' outcomes.

    The `teacher`'s labels train, and it may be the same corpus. An event with too few labels is passed over.
    """
    has_labels = teacher.labels.notna().any(axis=1).to_numpy()
    names, speakers = np.unique(teacher.speakers[has_labels], return_inverse=True)
    fold_of = dict(zip(names[speakers], speaker_folds(speakers, settings["folds"], settings["seed"]), strict=True))
    taught, folds = (pd.Series(side.speakers).map(fold_of).fillna(_UNHEARD).to_numpy(int) for side in (teacher, words))
    suffix = "posterior" if predictor == FROM_SPEECH else "from_text"
    posteriors: dict[str, Any] = {}
    outcomes = []
    for event in events:
        classes, kinds = pd.factorize(teacher.labels[event].where(teacher.labelled(event)), sort=True)
        if len(kinds) < 2 or (classes >= 0).sum() < _FEWEST_LABELS:
            continue
        chances = np.full((len(folds), len(kinds)), np.nan)
        commonest, shares = np.zeros(len(folds), np.int64), np.zeros(len(folds))
        for fold in np.unique(folds):
            known, asked = (classes >= 0) & (taught != fold), words.can_have(event) & (folds == fold)
            if not known.any():
                raise InputError(f"Predicting {event} for held-out speakers needs labels from two speakers or more.")
            if asked.any():
                voices = pd.factorize(teacher.speakers[known])[0]
                found = classify(teacher.cues[known], classes[known], voices, words.cues[asked], settings)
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
        for name, answer in answers.items():
            outcomes.append(pd.DataFrame(base | {"predictor": name, "predicted": answer})[words.labelled(event)])
    if not posteriors:
        raise InputError(f"No event has {_FEWEST_LABELS} labels or more, of at least two kinds.")
    table = pa.Table.from_pandas(pd.concat(outcomes), OUTCOMES, preserve_index=False)
    return word_columns(words.kept["sentence_id"], words.lengths, posteriors), table
