"""Content hashes and stable orderings."""

import hashlib
import json
import os
from collections.abc import Collection, Iterable, Iterator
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


def content_sha256(path: str | Path, cache: Path | None = None) -> str:
    """The hash of a file, or of the names and contents of a folder's files."""
    hashes = cached_sha256(files_under(path), cache) if cache else {f: file_sha256(f) for f in files_under(path)}
    if not os.path.isdir(path):
        return hashes[str(path)]
    return digest({os.path.relpath(file, path): sha256 for file, sha256 in hashes.items()})


def size_and_time(path: str) -> list[int]:
    """What changes whenever a file is rewritten; empty for a file that cannot be reached."""
    try:
        status = os.stat(path)
    except OSError:
        return []
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def sha256_of_each(paths: Collection[str]) -> dict[str, str]:
    """Unreadable files hash to ""."""
    # Threads pay off only where hashing, which releases the interpreter, outweighs opening.
    large = [path for path in paths if size_and_time(path)[:1] > [_SMALL_FILE_BYTES]]
    with ThreadPoolExecutor(8) as pool:
        hashes = dict(zip(large, pool.map(_sha256_or_empty, large), strict=True))
    return {path: hashes.get(path) or _sha256_or_empty(path) for path in paths}


def cached_sha256(paths: Iterable[str], cache: Path) -> dict[str, str]:
    """Hashes of files, read again only where size or time changed."""
    known = json.loads(cache.read_text()) if cache.exists() else {}
    states = {path: size_and_time(path) for path in paths}
    fresh = sha256_of_each([path for path, state in states.items() if known.get(path, [None])[0] != state])
    hashes = {path: fresh[path] if path in fresh else known[path][1] for path in states}
    if fresh:
        write_atomically(cache, json.dumps({path: [states[path], hashes[path]] for path in states}))
    return hashes


def _sha256_or_empty(path: str) -> str:
    try:
        return file_sha256(path)
    except OSError:
        return ""
