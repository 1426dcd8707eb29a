"""Stanza's models: which to use, and fetching them."""

import json
from pathlib import Path
from typing import Annotated

from pydantic import Field

from prosyntax.config.base import Location, Settings
from prosyntax.errors import InputError

PROCESSORS = "tokenize,pos,constituency"


class ParseSettings(Settings):
    model_dir: Location | None
    package: Annotated[str, Field(pattern=r"^\w[\w.-]*$")]


def require_package(model_dir: Path, package: str) -> None:
    """Stanza only warns of a package that it lacks, and then parses with nothing."""
    try:
        packages = json.loads((model_dir / "resources.json").read_text(encoding="utf-8"))["en"]["packages"]
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"{model_dir} is not a folder of English Stanza models: {error}") from error
    parsers = sorted(name for name, processors in packages.items() if "constituency" in processors)
    if package not in parsers:
        raise InputError(f"Stanza has no constituency package {package!r}. It has: {', '.join(parsers)}.")


def download_stanza(package: str, mirror: str | None, folder: Path) -> None:
    import stanza

    urls = {"resources_url": mirror, "model_url": f"{mirror}/{{lang}}/{{filename}}"} if mirror else {}
    stanza.download("en", model_dir=str(folder), package=package, processors=PROCESSORS, **urls)
    require_package(folder, package)
