"""Estimate each sentence's and each word's information."""

from pathlib import Path

from prosyntax.estimators.pointwise import Question
from prosyntax.files.tables import write_table
from prosyntax.provenance.job import run


def main(question: Question, information: Path) -> None:
    write_table(question.answer(), information)


run(main)
