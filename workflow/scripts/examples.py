"""Choose one corpus's examples for the report."""

from pathlib import Path

from prosyntax.provenance.job import run
from prosyntax.report.examples.gathering import Sources


def main(given: Sources, examples: Path) -> None:
    examples.write_text(given.examples().model_dump_json(), encoding="utf-8")


run(main)
