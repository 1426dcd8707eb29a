"""Download a text encoder or a speech model."""

from pathlib import Path

from prosyntax.files.downloads import download_hub_model
from prosyntax.files.schemas import Row
from prosyntax.provenance.job import run


def main(model: str, folder: Path) -> Row:
    return {"hub_commit": download_hub_model(model, folder)}


run(main)
