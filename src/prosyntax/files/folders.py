"""Finding files by id."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from prosyntax.files.hashing import files_under

AUDIO_SUFFIXES = (".wav", ".flac", ".aiff", ".aif", ".sph", ".caf", ".ogg", ".opus", ".mp3")
"""In order of preference, where one recording comes in several forms."""


def composed(name: str) -> str:
    """An id with its accents in one piece. A Mac stores them apart in file names."""
    return unicodedata.normalize("NFC", name)


def find_files(root: str, suffixes: Collection[str]) -> dict[str, str]:
    """Files by their path below `root` without its suffix. An earlier suffix wins over a later."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    prefix = len(os.path.join(root, ""))
    for path in files_under(root):
        lower = path.lower()
        if suffix := next((s for s in suffixes if lower.endswith(s)), None):
            found[suffix][composed(path[prefix : -len(suffix)])] = path
    return {key: path for suffix in reversed(list(suffixes)) for key, path in found[suffix].items()}


def identifiers(keys: Iterable[str]) -> dict[str, str]:
    """An id for each path: its last part, or the whole path where that part is not unique."""
    names = {key: os.path.basename(key) for key in keys}
    counts = Counter(names.values())
    return {key: name if counts[name] == 1 else key for key, name in names.items()}


class FileIndex:
    """Looks up a companion file by an utterance's id, or by the same relative path."""

    def __init__(self, root: str | None, suffixes: Collection[str]) -> None:
        self.by_path = find_files(root, suffixes) if root else {}
        self.by_name = {name: self.by_path[key] for key, name in identifiers(self.by_path).items()}

    def get(self, identifier: str, key: str = "") -> str | None:
        return self.by_path.get(key or identifier) or self.by_name.get(identifier)
