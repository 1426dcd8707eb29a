"""Opening a text file."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from prosyntax.config.limits import MAX_TEXT_FILE_BYTES
from prosyntax.errors import Unusable


@contextmanager
def opened(path: str | Path, limit: int = MAX_TEXT_FILE_BYTES) -> Iterator[io.BufferedReader | gzip.GzipFile]:
    """A file that is to be decoded, gzipped if its name says so. Its size is checked first."""
    try:
        with gzip.open(path) if str(path).endswith(".gz") else open(path, "rb") as raw:
            if raw.seek(limit) and raw.read(1):
                raise Unusable(f"the file is larger than {limit // 2**20:,} MB: {path}")
            raw.seek(0)
            yield raw
    except UnicodeError:
        raise Unusable(
            f"the file is not UTF-8 text; save it as UTF-8 (from a spreadsheet, as CSV UTF-8): {path}"
        ) from None
    except (OSError, EOFError, zlib.error) as error:
        raise Unusable(f"cannot read the file: {path} ({error})") from error


def text_lines(path: str | Path, limit: int) -> Iterator[str]:
    """The lines of a UTF-8 file, each ending in "\\n"."""
    with opened(path, limit) as raw:
        if b"\0" in raw.peek(1):
            raise UnicodeError
        yield from io.TextIOWrapper(raw, "utf-8-sig")


def read_text(path: str | Path, limit: int = MAX_TEXT_FILE_BYTES) -> str:
    return "".join(text_lines(path, limit))
