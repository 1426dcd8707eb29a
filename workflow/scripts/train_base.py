"""Train the base model of one context and fold."""

from pathlib import Path

from prosyntax.estimators.fold import Run
from prosyntax.estimators.inputs import Evidence
from prosyntax.provenance.job import run
from prosyntax.training.weights import save_weights


def main(evidence: Evidence, training: Run, weights: Path) -> None:
    save_weights(training.train_base(evidence.problems()[0]), weights)


run(main)
