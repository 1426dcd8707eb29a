"""Download Stanza's English models."""

from pathlib import Path

from prosyntax.provenance.job import run
from prosyntax.syntax.packages import download_stanza


def main(package: str, mirror: str | None, folder: Path) -> None:
    download_stanza(package, mirror, folder)


run(main)
