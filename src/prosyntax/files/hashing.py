"""Content hashes and stable orderings."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from prosyntax.files.atomic import write_atomically

_SMALL_FILE_BYTES = 2**18


def digest(value: object) -> str:
    """SHA-256 of a value's JSON form."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def stable_number(text: str) -> int:
    """A number that looks random but is the same in every process."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7).digest())


def is_visible(name: str) -> bool:
    """Hidden files, and those that a Mac adds to an archive, are no part of a corpus."""
    return not name.startswith((".", "__MACOSX"))


def files_under(path: str | Path) -> Iterator[str]:
    """The file itself, or every visible file below a folder, in a fixed order; links are followed."""
    if not os.path.isdir(path):
        yield str(path)
        return
    visited = set()
    for folder, subfolders, names in os.walk(path, followlinks=True):
        if (real := os.path.realpath(folder)) in visited:
            subfolders.clear()
            continue
        visited.add(real)
        subfolders[:] = sorted(filter(is_visible, subfolders))
        yield from (os.path.join(folder, name) for name in sorted(names) if is_visible(name))


def file_sha256(path: str | Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def content_sha256(path: str | Path) -> str:
    """The hash of a file, or of the names and contents of a folder's files."""
    if not os.path.isdir(path):
        return file_sha256(path)
    return digest({os.path.relpath(file, path): file_sha256(file) for file in files_under(path)})


def size_and_time(path: str) -> list[int]:
    """What changes whenever a file is rewritten; empty for a file that cannot be reached."""
    try:
        status = os.stat(path)
    except OSError:
        return []
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def cached_sha256(paths: Iterable[str], cache_file: Path) -> dict[str, str]:
    """Hashes of files, read again only where size or time changed. Unreadable files hash to ""."""
    known = json.loads(cache_file.read_text()) if cache_file.exists() else {}
    states = {path: size_and_time(path) for path in paths}
    stale = [path for path, state in states.items() if known.get(path, [None])[0] != state]
    if stale:
        # Threads pay off only where hashing, which releases the interpreter, outweighs opening.
        large = [path for path in stale if states[path][:1] > [_SMALL_FILE_BYTES]]
        with ThreadPoolExecutor(8) as pool:
            fresh = dict(zip(large, pool.map(_sha256_or_empty, large), strict=True))
        known = {path: known.get(path) for path in states}
        known |= {path: [states[path], fresh.get(path) or _sha256_or_empty(path)] for path in stale}
        write_atomically(cache_file, json.dumps(known))
    return {path: known[path][1] for path in states}


def _sha256_or_empty(path: str) -> str:
    try:
        return file_sha256(path)
    except OSError:
        return ""
