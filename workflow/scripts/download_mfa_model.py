"""Download a pretrained MFA model or dictionary."""

from pathlib import Path

from prosyntax.files.downloads import download
from prosyntax.provenance.job import run


def main(url: str, version: str, kind: str, model: str, suffix: str, file: Path) -> None:
    download(f"{url}/{kind}-{model}-{version}/{model}.{suffix}", file)


run(main)
