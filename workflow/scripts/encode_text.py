"""Store a frozen encoder's state for every word."""

from pathlib import Path

from prosyntax.estimators.text_encoder import store_states
from prosyntax.files.tables import read_table
from prosyntax.provenance.job import run


def main(words: Path, encoder: Path, states: Path) -> None:
    store_states(read_table(words)["words"], encoder, states)


run(main)
