"""Files that appear whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path, shared: bool = False) -> Iterator[Path]:
    """Yield a hidden name beside `path`, which becomes `path` only if the block succeeds.

    Several commands may write a `shared` file at once, so each has a name of its own.
    """
    partial = path.with_name(f".partial.{os.getpid() if shared else ''}{path.name}")
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove(partial)
    try:
        yield partial
        os.replace(partial, path)
    finally:
        _remove(partial)


def write_atomically(path: Path, text: str) -> None:
    with replacing(path, shared=True) as partial:
        partial.write_text(text, encoding="utf-8")
