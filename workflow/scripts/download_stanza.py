"""Download Stanza's models for one language and kind of tree."""

from pathlib import Path

from prosyntax.files.schemas import Row
from prosyntax.language.registry import Syntax
from prosyntax.provenance.job import run
from prosyntax.syntax.packages import download_stanza


def main(language: str, syntax: Syntax, package: str, mirror: str | None, folder: Path) -> Row:
    return {"hub_commits": download_stanza(package, mirror, folder, language, syntax)}


run(main)
