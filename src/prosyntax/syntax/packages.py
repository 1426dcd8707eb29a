"""Stanza's models: which to use, and fetching them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from pydantic import Field

from prosyntax.config.base import Location, Settings
from prosyntax.errors import InputError
from prosyntax.language.registry import Syntax

PROCESSORS: dict[Syntax, str] = {
    "constituency": "tokenize,pos,constituency",
    "dependency": "tokenize,pos,lemma,depparse",
}
"""Stanza adds the one that expands multiword tokens, where a language has it."""
ENCODERS = "encoders"
"""In a folder of models, the pretrained transformers that they build on, each under its name on the hub."""
_Name = Annotated[str, Field(pattern=r"^\w[\w.-]*$")]


class ParseSettings(Settings):
    model_dir: Location | None
    package: _Name
    language: _Name | None


def require_package(model_dir: Path, package: str, language: str, syntax: Syntax) -> None:
    """Stanza only warns of a package that it lacks, and then parses with nothing."""
    try:
        resources = json.loads((model_dir / "resources.json").read_text(encoding="utf-8"))
        packages = resources[resources[language].get("alias", language)]["packages"]
    except (OSError, ValueError, KeyError) as error:
        raise InputError(
            f"{model_dir} is not a folder of Stanza's models for the language {language}: {error}"
        ) from error
    parser = PROCESSORS[syntax].rpartition(",")[2]
    parsers = sorted(name for name, processors in packages.items() if parser in processors)
    if package not in parsers:
        raise InputError(
            f"Stanza has no {syntax} package {package!r} for the language {language}. "
            + (f"It has: {', '.join(parsers)}." if parsers else "Set `syntax` to the other kind, or give `trees`.")
        )


def _encoders_named(checkpoint: object) -> Iterator[str]:
    """Each kind of model keeps its settings in another place, and an ensemble has them for each member."""
    if isinstance(checkpoint, dict):
        if isinstance(name := checkpoint.get("bert_model"), str):
            yield name
        checkpoint = list(checkpoint.values())
    if isinstance(checkpoint, list):
        for part in checkpoint:
            yield from _encoders_named(part)


def download_stanza(
    package: str, mirror: str | None, folder: Path, language: str = "en", syntax: Syntax = "constituency"
) -> dict[str, str]:
    """Returns each encoder's commit on the hub. Stanza itself would fetch them only on parsing."""
    import stanza
    import torch

    from prosyntax.files.downloads import download_hub_model

    urls = {"resources_url": mirror, "model_url": f"{mirror}/{{lang}}/{{filename}}"} if mirror else {}
    stanza.download(language, model_dir=str(folder), package=package, processors=PROCESSORS[syntax], **urls)
    require_package(folder, package, language, syntax)
    models = [file for kind in ("pos", "constituency", "depparse") for file in folder.glob(f"*/{kind}/*.pt")]
    names = {name for file in models for name in _encoders_named(torch.load(file, "cpu", weights_only=True))}
    return {name: download_hub_model(name, folder / ENCODERS / name) for name in sorted(names)}
