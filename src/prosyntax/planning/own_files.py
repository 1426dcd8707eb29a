"""The files that a user's settings name."""

import os
from pathlib import Path

from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.files.hashing import cached_sha256, digest, files_under


def require_path(path: str, purpose: str) -> None:
    if not os.path.exists(path):
        raise InputError(f"{purpose} does not exist: {os.path.abspath(path)}")


def require_outside_results(path: str) -> None:
    if Path(layout.CORPORA).resolve().is_relative_to(Path(path).resolve()):
        raise InputError(f"Results would be written inside the corpus {path}. Use --directory to put them elsewhere.")


def external_sha256(path: str) -> str:
    """The content hash of a user's file or folder, such as a model."""
    cache = Path(layout.HASH_CACHE.format(key=digest(path)[:16]))
    hashes = cached_sha256(files_under(path), cache)
    return digest({os.path.relpath(f, path): h for f, h in hashes.items()}) if os.path.isdir(path) else hashes[path]
