"""Write the summary of the run."""

from pathlib import Path

from prosyntax.provenance.job import run
from prosyntax.report.run import Run
from prosyntax.report.summary import summary


def main(finished: Run, text: Path) -> None:
    text.write_text(summary(finished), encoding="utf-8")


run(main)
