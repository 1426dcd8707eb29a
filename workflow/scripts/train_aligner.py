"""Train an acoustic model on the corpus."""

from pathlib import Path

from prosyntax.align.mfa import train
from prosyntax.files.schemas import Passage, Utterance
from prosyntax.files.tables import read_rows
from prosyntax.language.speech import Speech
from prosyntax.provenance.job import run


def main(
    manifests: list[Path],
    dictionary: Path,
    speech: Speech,
    model: Path,
    threads: int,
    recipe: Path | None = None,
    passages: list[Path] | None = None,
) -> None:
    train(
        read_rows(Utterance, *manifests),
        read_rows(Passage, *passages or ()),
        dictionary,
        recipe,
        model,
        threads,
        speech,
    )


run(main)
