"""Files with a line for each id: transcripts, and trees."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, product
from pathlib import Path

from prosyntax.config.limits import MAX_TABLE_BYTES
from prosyntax.errors import Unusable
from prosyntax.files.delimited import DELIMITERS, TITLE_ROWS, column_names, split_rows, text_table
from prosyntax.files.folders import AUDIO_SUFFIXES, composed
from prosyntax.files.text import text_lines

_SAMPLED_LINES = 1000
_FILE_SUFFIXES = (*AUDIO_SUFFIXES, ".textgrid", ".lab", ".txt")
_FILE_COLUMNS = ("file", "filename", "file_name", "path", "audio", "wav")
_ID_COLUMNS = ("id", "sentence_id", "utterance_id", "utt_id", "file_id", "recording", "clip", "name", "utterance")
_TEXT_COLUMN = re.compile(r"(?:\w+_)?(?:text|transcript(?:ion)?|normali[sz]ed)|sentence|utterance")
_TREE_COLUMN = re.compile(r"(?:\w+_)?(?:tree|parse)")


def _whole_trees(path: str | Path, lines: Iterable[str]) -> Iterator[str]:
    """A line that starts with a bracket continues the tree before it."""
    parts: list[str] = []
    for line in lines:
        if line.lstrip()[0] in "()":
            if not parts:
                raise Unusable(f"each tree needs its sentence's id and a tab before it: {path} starts with a tree")
            parts += line.split()
        else:
            if parts:
                yield " ".join(parts) + "\n"
            parts = [line.rstrip("\n")]
    yield " ".join(parts)


def _as_header(names: list[str], trees: bool) -> list[str] | None:
    """If these are a header's names, "id" and "text" in the places of those columns, and "" for the others."""
    preferred = (*_ID_COLUMNS, *_FILE_COLUMNS) if trees else (*_FILE_COLUMNS, *_ID_COLUMNS)
    ids = [names.index(name) for name in preferred if name in names]
    text_column = _TREE_COLUMN if trees else _TEXT_COLUMN
    texts = [at for at, name in enumerate(names) if text_column.fullmatch(name) and at not in ids[:1]]
    if not (ids and texts):
        return None
    return [{ids[0]: "id", texts[-1]: "text"}.get(at, "") for at in range(len(names))]


def _delimiter(path: str | Path, sample: Sequence[str]) -> str | None:
    """The mark that parts most lines, or None for a space. Lines that may start inside quotes have no say."""
    quotes_before = accumulate((line.count('"') for line in sample), initial=0)
    lines = [line.strip() for line, quotes in zip(sample, quotes_before, strict=False) if quotes % 2 == 0]
    is_csv = str(path).lower().removesuffix(".gz").endswith(".csv")
    for delimiter in "\t|;," if is_csv else "\t|":
        # A comma or semicolon must come before any space, or it could be the text's own.
        heads = lines if delimiter in "\t|" else [line.partition(" ")[0] for line in lines]
        if 2 * sum(delimiter in head for head in heads) > len(heads):
            return delimiter
    if is_csv and any(lines):
        raise Unusable(f"a tab, a bar, a comma or a semicolon must part each id from its text: {path}")
    return None


def _by_position(path: str | Path, lines: Iterator[str]) -> Iterator[tuple[str, str]]:
    """The first cell of each row, and its last that is not empty."""
    sample = list(islice(lines, _SAMPLED_LINES))
    delimiter, lines = _delimiter(path, sample), chain(sample, lines)
    if delimiter is None:
        delimiter, lines = "\t", (" ".join(line.split()).replace(" ", "\t", 1) + "\n" for line in lines)
    rows = (row for batch in split_rows(path, lines, delimiter) for row in batch.to_pylist())
    if delimiter in ";," and re.match(rf'(?:"")?{delimiter}"?\w', sample[0]):
        rows = (row[1:] for row in rows)  # R and pandas write row numbers first, under an empty name.
    for key, *texts in (row for row in rows if len(row) > 1):
        filled = [text for text in texts if text.strip()]
        if delimiter in ";," and len(filled) > 1:
            raise Unusable(
                f"a list needs a header, or two columns with quotes around a text that has a {delimiter!r}: {path}"
            )
        yield key, filled[-1] if filled else ""


def _entries(path: str | Path, trees: bool) -> Iterable[tuple[str, str]]:
    lines = (line for line in text_lines(path, MAX_TABLE_BYTES) if not line.isspace())
    first = list(islice(lines, TITLE_ROWS))
    for (at, line), delimiter in product(enumerate(first), DELIMITERS):
        if header := _as_header(column_names(line, delimiter), trees):
            rest = chain(first[at + 1 :], lines)
            rows = _whole_trees(path, rest) if trees and header[0] != "text" else rest
            table = text_table(path, header, delimiter, rows)
            return zip(table["id"].to_pylist(), table["text"].to_pylist(), strict=True)
    return _by_position(path, _whole_trees(path, chain(first, lines)) if trees else chain(first, lines))


def read_keyed_lines(path: str | Path, trees: bool = False) -> dict[str, str]:
    """Texts by id. Of several texts on a line, the last counts. An id may be a file's name, with its suffix."""
    texts: dict[str, str] = {}
    for cell, text in _entries(path, trees):
        if (key := composed(cell.strip())) and texts.setdefault(key, text.strip()) != text.strip():
            raise Unusable(f"two different lines have the same id: {key!r} in {path}")
    by_stem = {key.rpartition(".")[0]: text for key, text in texts.items() if key.lower().endswith(_FILE_SUFFIXES)}
    return by_stem | texts
