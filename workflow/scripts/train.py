"""Train one condition on one fold, and score the sentences held out."""

from pathlib import Path

from prosyntax.estimators.collect import labelled
from prosyntax.estimators.fold import Run
from prosyntax.estimators.inputs import Evidence
from prosyntax.files.schemas import Row
from prosyntax.files.tables import write_table
from prosyntax.provenance.job import run
from prosyntax.training.weights import load_weights


def main(evidence: Evidence, training: Run, scores: Path, base: Path | None = None) -> Row:
    problems, held_out = evidence.problems()
    table, facts = training.train_and_score(problems, load_weights(base))
    write_table(labelled(table, held_out, training.repeat, facts["converged"]), scores)
    return facts


run(main)
