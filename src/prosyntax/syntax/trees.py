"""Penn Treebank trees, reduced to the symbols that are modelled and tied to spoken words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from prosyntax.config.limits import MAX_DEPTH, MAX_TREE_CHARACTERS
from prosyntax.errors import Unusable
from prosyntax.language.words import letters, without_noises

ROOT = "(ROOT"
CLOSE = ")"
SAME_WORD = "-SAME-"
"""The leaf of a terminal that has no letters of its own, as the "le" in the French "du"."""

_TOKEN = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)|\(\s*([^\s()]*)|(\))|[^\s()]+")
_ESCAPED_BRACKET = re.compile(r"-([LR])[RSC]B-", re.IGNORECASE)
_NEVER_SPOKEN = re.compile(
    r"""\(\s*+ (?:
    (?:-NONE-|-DFL-|CODE|ID)\s (?:[^()]|\([^()]*\))*+  # Traces, Switchboard's marks of disfluency, and metadata
    | [^\s()]++\s++ \*(?:(?:[A-Z]+|con|pro|exp|arb)\*)?(?:-\d+)? | (?:C|W\w+P)(?:-\d+)?\s+0  # Traces in .psd files
    ) \s*\)""",
    re.VERBOSE,
)
_FUNCTION_TAGS = re.compile(r"(?<=[^-])[-=].*")


class Linearised(NamedTuple):
    """A structure as a sequence of symbols: "(NP" or "(" opens, ")" closes, the rest are terminals.

    `advance` holds the number of spoken words that begin with each symbol.
    """

    symbols: list[str]
    advance: list[int]


@lru_cache(maxsize=2**12)
def _category(label: str) -> str:
    return label if label.startswith("-") else _FUNCTION_TAGS.sub("", label)


@lru_cache(maxsize=2**18)
def leaf_letters(leaf: str) -> str:
    """Empty for punctuation and for a noise."""
    return letters(without_noises(_ESCAPED_BRACKET.sub(lambda bracket: "{" if bracket[1] in "Ll" else "}", leaf)))


def read_tree(tree: str) -> tuple[list[str], list[str]]:
    """The tree's symbols under one ROOT, and the letters of each terminal's leaf.

    What was never spoken, function tags, punctuation and the phrases that their removal empties are dropped.
    A leaf is punctuation by its characters, since parsers give real words punctuation tags.
    """
    if len(tree) > MAX_TREE_CHARACTERS:
        raise Unusable(f"the tree is longer than {MAX_TREE_CHARACTERS:,} characters")
    symbols: list[str] = []
    leaves: list[str] = []
    depth = 0
    finished = False
    for match in _TOKEN.finditer(_NEVER_SPOKEN.sub(" ", tree)):
        tag, leaf, label, close = match.groups()
        if finished:
            raise Unusable("malformed tree: text follows its last bracket")
        if tag is not None and depth:
            key = "" if leaf == SAME_WORD else leaf_letters(leaf)
            if key or (leaf == SAME_WORD and leaves):
                symbols.append(_category(tag))
                leaves.append(key)
        elif label or (label is not None and not depth):
            depth += 1
            if depth >= MAX_DEPTH:
                raise Unusable(f"the tree is {MAX_DEPTH} or more phrases deep")
            symbols.append("(" + _category(label))
        elif close and depth:
            depth -= 1
            finished = not depth
            if symbols[-1][0] == "(":
                symbols.pop()
            else:
                symbols.append(CLOSE)
        else:
            raise Unusable(f"malformed tree: unexpected {match.group()[:40]!r}")
    if not finished:
        raise Unusable("malformed tree: a bracket is never closed")
    if not leaves:
        raise Unusable("the tree has no words")
    if symbols[0] in ("(", "(TOP", "(S1", ROOT):
        return [ROOT, *symbols[1:]], leaves
    return [ROOT, *symbols, CLOSE], leaves


def linearise(tree: str, words: Sequence[str]) -> Linearised:
    """The `full` structure of a tree whose leaves, character by character, spell these words."""
    symbols, leaves = read_tree(tree)
    starts = []
    position = 0
    rest = ""
    for leaf in leaves:
        starts.append(1 if leaf and not rest else 0)
        if starts[-1] and position < len(words):
            rest = letters(words[position])
            position += 1
        if not rest.startswith(leaf):
            found = f"word {position} is {words[position - 1]!r}" if rest else "the words end"
            raise Unusable(f"the tree's leaves do not match the words: {leaf!r} where {found}")
        rest = rest[len(leaf) :]
    if rest or position < len(words):
        raise Unusable("the tree's leaves do not match the words: the leaves end first")
    begins = iter(starts)
    return Linearised(symbols, [0 if s[0] in "()" else next(begins) for s in symbols])


def tree_depth(symbols: Sequence[str]) -> int:
    """The largest number of phrases open at once, ROOT included."""
    depth = deepest = 0
    for symbol in symbols:
        if symbol == CLOSE:
            depth -= 1
        elif symbol[0] == "(":
            depth += 1
            deepest = max(depth, deepest)
    return deepest
