"""Import one condition's surprisals."""

from pathlib import Path

from prosyntax.corpora.imported import Imported
from prosyntax.files.tables import write_table
from prosyntax.provenance.job import run


def main(table: Path, condition: str, surprisal: Path) -> None:
    write_table(Imported(str(table)).surprisal(condition), surprisal)


run(main)
