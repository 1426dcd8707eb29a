"""Linearise the trees in one way."""

from pathlib import Path
from typing import Any

from pydantic import ImportString

from prosyntax.dataset.structures import structure_table
from prosyntax.files.tables import read_table, write_table
from prosyntax.provenance.job import run


def main(kept: Path, reduce: ImportString[Any], trees: Path) -> None:
    write_table(structure_table(reduce, read_table(kept, ["sentence_id", "symbols", "advance"])), trees)


run(main)
