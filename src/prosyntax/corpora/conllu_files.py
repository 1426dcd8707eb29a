"""The sentences of CoNLL-U files: their comments, tokens and words."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from prosyntax.config.limits import MAX_TABLE_BYTES
from prosyntax.errors import Unusable
from prosyntax.files.folders import composed
from prosyntax.files.text import text_lines
from prosyntax.language.words import normalise
from prosyntax.syntax.dependencies import Token, Word

SUFFIXES = (".conllu", ".conllu.gz", ".conll")
_COLUMNS = 10
_NO_METADATA = re.compile(r"sent_id|text(?:_.*)?|macrosyntax|global_columns|newdoc.*|newpar.*")


@lru_cache(maxsize=2**10)
def _key(name: str) -> str:
    """Spelt like a table's column."""
    return re.sub(r"\W+", "_", name.strip(" \t#").lower())


@lru_cache(maxsize=2**10)
def _is_metadata(key: str) -> bool:
    return not _NO_METADATA.fullmatch(key)


@dataclass(frozen=True)
class Block:
    """One sentence as its file has it."""

    comments: dict[str, str]
    lines: list[str]

    @property
    def id(self) -> str:
        return composed(self.comments.get("sent_id", ""))

    @property
    def metadata(self) -> list[tuple[str, str]]:
        """The comments, but not the sentence's id, text and translations."""
        return [(key, value) for key, value in self.comments.items() if _is_metadata(key)]

    def tokens(self) -> tuple[list[Token], list[str]]:
        """The tokens, and each one's MISC with that of its words. Rows with decimal ids are no words."""
        tokens, miscs = [], []
        words: list[Word] = []
        count = end_of_token = 0
        for line in self.lines:
            if len(cells := line.split("\t")) != _COLUMNS:
                raise Unusable(f"a row does not have CoNLL-U's {_COLUMNS} columns, parted by tabs: {line[:60]!r}")
            number, form, _, upos, xpos, _, head, relation, _, misc = cells
            if "." in number:
                continue
            first, is_range, last = number.partition("-")
            if first != str(count + 1) or (is_range and not last.isdecimal()):
                raise Unusable(f"its words are not numbered from 1; is a blank line missing? At: {line[:60]!r}")
            if is_range or count >= end_of_token:
                tokens.append(Token(normalise(form), words := []))
                miscs.append(misc)
                end_of_token = int(last or first)
            else:
                miscs[-1] += f"|{misc}"
            if not is_range:
                if not head.isdecimal() or not relation:
                    raise Unusable(f"a word has no head or no relation: {form!r}")
                words.append(Word(normalise(form), (xpos if upos == "_" else upos) or "_", int(head), relation))
                count += 1
        if count < end_of_token or not all(token.words for token in tokens):
            raise Unusable("a multiword token lacks some of its words")
        return tokens, miscs


def read_blocks(path: str) -> Iterator[Block]:
    comments: dict[str, str] = {}
    lines: list[str] = []
    for line in map(str.strip, chain(text_lines(path, MAX_TABLE_BYTES), [""])):
        if lines and (not line or line.startswith("# sent_id")):
            yield Block(comments, lines)
            comments, lines = {}, []
        if line.startswith("#"):
            name, _, value = line.partition("=")
            if value := value.strip():
                comments[_key(name)] = value
        elif line:
            lines.append(line)


def stem_of(path: str) -> str:
    return composed(os.path.splitext(os.path.basename(path).removesuffix(".gz"))[0])
