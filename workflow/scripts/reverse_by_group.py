"""Estimate the information within each group."""

from pathlib import Path

from prosyntax.dataset.covariates import groupings
from prosyntax.estimators.pointwise import Question
from prosyntax.files.tables import write_table
from prosyntax.provenance.job import run


def main(question: Question, manifests: list[Path], by: str, information: Path) -> None:
    write_table(question.answer(groupings(question.sentences, manifests, [by])[by]), information)


run(main)
