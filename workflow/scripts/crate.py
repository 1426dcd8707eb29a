"""Pack the supplement."""

from pathlib import Path

from prosyntax.provenance.crate import write_crate
from prosyntax.provenance.job import run


def main(files: list[Path], archive: Path) -> None:
    write_crate(files, archive)


run(main)
