"""Store one representation of a corpus."""

from pathlib import Path

from prosyntax.mpm.encoder import Encoder
from prosyntax.mpm.probing.representations import store_representation
from prosyntax.mpm.probing.tasks import Material
from prosyntax.mpm.settings import ModelSettings
from prosyntax.provenance.job import run


def main(
    representation: str,
    files: Material,
    network: tuple[ModelSettings, int] | None,
    vectors: Path,
    model: Path | None = None,
) -> None:
    store_representation(representation, files, model, Encoder(*network, model) if network else None, vectors)


run(main)
