"""Classifiers of one event: a single one, a fusion of one per kind of cue, or their corrected ensemble."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import special
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.naive_bayes import CategoricalNB

from prosyntax.dataset.folds import speaker_folds
from prosyntax.files.ragged import Floats, Ints
from prosyntax.prosody.events.settings import Ensemble
from prosyntax.prosody.qcm import VALUE_BINS

QCM = "qcm"
_INNER_FOLDS = 3
_LEAST = 1e-4


def _probabilities(cue: str, known: pd.DataFrame, classes: Ints, n_classes: int, asked: pd.DataFrame) -> Floats:
    """Boosted trees, which take missing values as they are; for quantised contours, Rosenberg's multinomials."""
    result = np.zeros((len(asked), n_classes))
    varying = known.columns[known.nunique(dropna=False) > 1]
    if len(np.unique(classes)) < 2 or varying.empty:
        return result + np.bincount(classes, minlength=n_classes) / len(classes)
    model: Any
    if cue == QCM:
        model = CategoricalNB(min_categories=VALUE_BINS + 1)
        known, asked = known.fillna(VALUE_BINS), asked.fillna(VALUE_BINS)
    else:
        model = HistGradientBoostingClassifier(
            learning_rate=0.07,
            max_iter=150,
            max_leaf_nodes=12,
            min_samples_leaf=40,
            l2_regularization=10,
            max_features=0.3,
            early_stopping=False,
            random_state=0,
        )
    model.fit(known[varying], classes)
    result[:, model.classes_] = model.predict_proba(asked[varying])
    return result


def _corrected(
    cue: str, columns: Sequence[str], known: pd.DataFrame, classes: Ints, speakers: Ints, asked: pd.DataFrame
) -> Floats:
    """A second classifier learns from all cues when the first is right, and that becomes its answer's probability.

    It learns from answers for speakers that the first had not heard.
    """
    n_classes, folds = int(classes.max()) + 1, speaker_folds(speakers, _INNER_FOLDS, seed=0)
    first = _probabilities(cue, known[columns], classes, n_classes, asked[columns])
    if not folds.any():
        return first
    unheard = np.zeros((len(known), n_classes))
    for held in (folds == fold for fold in np.unique(folds)):
        unheard[held] = _probabilities(cue, known[columns][~held], classes[~held], n_classes, known[columns][held])

    def with_answers(cues: pd.DataFrame, answers: Floats) -> pd.DataFrame:
        return cues.assign(answer=answers.argmax(axis=1), confidence=answers.max(axis=1))

    is_right = (unheard.argmax(axis=1) == classes).astype(np.int64)
    right = _probabilities("", with_answers(known, unheard), is_right, 2, with_answers(asked, first))[:, 1:]
    chosen = np.eye(n_classes)[first.argmax(axis=1)]
    others = (first + _LEAST) * (1 - chosen)
    return right * chosen + (1 - right) * others / others.sum(axis=1, keepdims=True).clip(_LEAST)


def classify(known: pd.DataFrame, classes: Ints, speakers: Ints, asked: pd.DataFrame, ensemble: Ensemble) -> Floats:
    """Each asked word's probability of each class up to the highest known. Columns are named `<cue>:<name>`.

    Fusion takes the members' geometric mean, so that a confident one counts for more.
    """
    members = {"": list(known.columns)}
    if ensemble.fusion:
        cues = known.columns.str.partition(":").get_level_values(0)
        members = {cue: list(known.columns[cues == cue]) for cue in cues.unique()}
    answers = [
        _corrected(cue, columns, known, classes, speakers, asked)
        if ensemble.correcting
        else _probabilities(cue, known[columns], classes, int(classes.max()) + 1, asked[columns])
        for cue, columns in members.items()
    ]
    return special.softmax(np.log(np.maximum(answers, _LEAST)).mean(axis=0), axis=1)
