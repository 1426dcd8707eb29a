"""Stanza's models, as far as they can be known without loading Stanza."""

import json
from pathlib import Path

from prosyntax.errors import InputError

PROCESSORS = "tokenize,pos,constituency"


def require_package(model_dir: Path, package: str) -> None:
    """Stanza only warns of a package that it lacks, and then parses with nothing."""
    try:
        packages = json.loads((model_dir / "resources.json").read_text(encoding="utf-8"))["en"]["packages"]
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"{model_dir} is not a folder of English Stanza models: {error}") from error
    parsers = sorted(name for name, processors in packages.items() if "constituency" in processors)
    if package not in parsers:
        raise InputError(f"Stanza has no constituency package {package!r}. It has: {', '.join(parsers)}.")
