"""Predict a corpus's prosodic events from its speech or from its text."""

from collections.abc import Sequence
from pathlib import Path

from prosyntax.files.schemas import DETECTED, EVENTS, FROM_SPEECH
from prosyntax.files.tables import write_table
from prosyntax.prosody.events.inputs import load_words
from prosyntax.prosody.events.prediction import predict
from prosyntax.prosody.events.settings import Ensemble
from prosyntax.provenance.job import run


def main(
    predictor: str,
    kept: Path,
    teacher_kept: Path,
    teacher_labels: Path,
    ensemble: Ensemble,
    folds: int,
    seed: int,
    posteriors: Path,
    outcomes: Path,
    labels: Path | None = None,
    measures: Sequence[Path] = (),
    teacher_measures: Sequence[Path] = (),
) -> None:
    words = load_words(predictor, kept, labels, measures)
    teacher = words if teacher_kept == kept else load_words(predictor, teacher_kept, teacher_labels, teacher_measures)
    events = EVENTS if predictor == FROM_SPEECH else DETECTED
    chances, answers = predict(teacher, words, events, predictor, ensemble, folds, seed)
    write_table(chances, posteriors)
    write_table(answers, outcomes)


run(main)
