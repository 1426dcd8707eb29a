"""Opening a text file."""

import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path

from prosyntax.errors import Unusable
from prosyntax.limits import MAX_TEXT_FILE_BYTES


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
        raise Unusable(f"{path} is not UTF-8 text; save it as UTF-8 (from a spreadsheet, as CSV UTF-8)") from None
    except (OSError, EOFError, zlib.error) as error:
        raise Unusable(f"cannot read {path}: {error}") from error


def read_text(path: str | Path, limit: int = MAX_TEXT_FILE_BYTES) -> str:
    return "".join(text_lines(path, limit))
