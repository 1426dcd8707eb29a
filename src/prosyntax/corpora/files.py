"""Finding and opening a corpus's files."""

import gzip
import io
import os
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from prosyntax.errors import Unusable
from prosyntax.hashing import files_under
from prosyntax.limits import MAX_TEXT_FILE_BYTES
from prosyntax.tables import Row

AUDIO_SUFFIXES = (".wav", ".flac", ".aiff", ".aif", ".sph", ".caf", ".ogg", ".opus", ".mp3")
"""In order of preference, where one recording comes in several forms."""


def left_out(identifier: str, reason: object) -> Row:
    return {"id": identifier, "stage": "read", "reason": str(reason)}


def text_lines(path: str | Path, limit: int) -> Iterator[str]:
    """The lines of a UTF-8 file, gzipped if its name says so, each ending in "\\n". Its size is checked first."""
    try:
        with gzip.open(path) if str(path).endswith(".gz") else open(path, "rb") as raw:
            if raw.seek(limit) and raw.read(1):
                raise Unusable(f"{path} is larger than {limit // 2**20:,} MB")
            raw.seek(0)
            if b"\0" in raw.peek(1):
                raise UnicodeError
            yield from io.TextIOWrapper(raw, "utf-8-sig")
    except UnicodeError:
        raise Unusable(f"{path} is not UTF-8 text; save it as UTF-8, and a workbook as CSV") from None
    except (OSError, EOFError, zlib.error) as error:
        raise Unusable(f"cannot read {path}: {error}") from error


def read_text(path: str | Path, limit: int = MAX_TEXT_FILE_BYTES) -> str:
    return "".join(text_lines(path, limit))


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


def speakers_by_folder(keys: Collection[str]) -> dict[str, str]:
    """Each path's speaker: its first folder below those that all the paths share."""
    folders = {key: key.split(os.sep)[:-1] for key in keys}
    shared = Path(os.path.commonpath([os.path.dirname(key) for key in keys] or [""])).parts
    only = shared[-1] if shared else "unknown"
    return {key: (parts[len(shared) :] or [only])[0] for key, parts in folders.items()}
