"""Download and unpack a corpus, or one subset of it."""

from pathlib import Path

from prosyntax.files.downloads import download_archive
from prosyntax.provenance.job import run


def main(url: str, md5: str | None, member: str, folder: Path) -> None:
    download_archive(url, md5, member, folder)


run(main)
