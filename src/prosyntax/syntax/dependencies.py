"""Dependency trees, written as brackets.

A word with its dependents is a phrase, labelled with its relation, and the head is a tag among them:
(ROOT (root (nsubj (PRON she)) (VERB eats) (obj (det (DET the)) (NOUN cake)))). Brackets cannot cross, so crossing arcs
are lifted first (Nivre and Nilsson 2005), and the label of a lifted arc ends in LIFTED.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from prosyntax.config.limits import MAX_WORDS
from prosyntax.errors import Unusable
from prosyntax.language.words import is_silence
from prosyntax.syntax.trees import CLOSE, ROOT, SAME_WORD, leaf_letters

LIFTED = "^"
TOP_PHRASE = "(root"
_PUNCTUATION_TAG = "PUNCT"
_MOST_NODES = 2 * MAX_WORDS


class Word(NamedTuple):
    """A syntactic word. `head` counts a sentence's words from 1, and is 0 for the root."""

    form: str
    tag: str
    head: int
    relation: str


class Token(NamedTuple):
    """What is written as one: a word, or several, as "du" is "de" and "le"."""

    form: str
    words: Sequence[Word]


@lru_cache(maxsize=2**18)
def _is_spoken(form: str, tag: str) -> bool:
    if tag == _PUNCTUATION_TAG and (is_silence(form) or not re.match(r"['-]?[^\W_]", form)):
        return False
    return bool(leaf_letters(form))


def is_spoken(token: Token) -> bool:
    """Not punctuation, a pause or a noise. A mark may have letters, as in "|c", and a real word may be mistagged."""
    return _is_spoken(token.form, token.words[0].tag)


def leaves_of(token: Token) -> list[str]:
    """A leaf for each of its words, which together spell the token."""
    if len(token.words) == 1:
        return [token.form]
    forms = [word.form for word in token.words]
    keys = list(map(leaf_letters, forms))
    if "".join(keys) == leaf_letters(token.form):
        return forms
    first = next((at for at, key in enumerate(keys) if key), 0)
    return [token.form if at == first else SAME_WORD if key else forms[at] for at, key in enumerate(keys)]


@lru_cache(maxsize=2**12)
def _label(text: str, for_punctuation: str) -> str:
    """A word that was said is no punctuation, whatever its annotation. What follows - or = would be dropped later."""
    return for_punctuation if text.upper() == _PUNCTUATION_TAG else re.sub(r"[\s()=^-]", "_", text)


@lru_cache(maxsize=2**18)
def _leaf(form: str) -> str:
    return re.sub(r"[\s()]", "_", form)


def _top_down(heads: Sequence[int]) -> list[int]:
    """The root's descendants, each directly before its own. Node 0 is the root, and has no head."""
    dependents: list[list[int]] = [[] for _ in heads]
    for node in range(1, len(heads)):
        dependents[heads[node]].append(node)
    order, pending = [], [0]
    while pending:
        order.append(node := pending.pop())
        pending += dependents[node]
    return order


def _extents(heads: Sequence[int], order: Sequence[int]) -> tuple[list[int], list[int], list[int]]:
    """The first node, the last node and the size of each node's phrase."""
    first, last, size = list(range(len(heads))), list(range(len(heads))), [1] * len(heads)
    for node in order[:0:-1]:
        head = heads[node]
        first[head], last[head] = min(first[head], first[node]), max(last[head], last[node])
        size[head] += size[node]
    return first, last, size


def _shortest_crossing(heads: Sequence[int], order: Sequence[int], size: Sequence[int]) -> int:
    """The dependent of the first shortest arc that passes over a word which is not under its head."""
    place = {node: at for at, node in enumerate(order)}

    def crosses(node: int) -> bool:
        head = heads[node]
        between = range(min(node, head) + 1, max(node, head))
        return any(not 0 < place[other] - place[head] < size[head] for other in between)

    return next(filter(crosses, sorted(range(1, len(heads)), key=lambda node: abs(heads[node] - node))))


def _spoken_nodes(tokens: Sequence[Token]) -> tuple[list[tuple[Word, str]], list[int]]:
    """The words with their leaves, and each node's head. What hangs on a mark moves to the mark's head."""
    heads, number, nodes = [0], {0: 0}, []
    for token in tokens:
        spoken = is_spoken(token)
        for word, leaf in zip(token.words, leaves_of(token), strict=True):
            if spoken and leaf_letters(leaf):
                nodes.append((word, leaf))
                number[len(heads)] = len(nodes)
            heads.append(word.head)
    if not 0 <= min(heads) <= max(heads) < len(heads):
        raise Unusable("malformed tree: a word's head is not in the sentence")
    if len(order := _top_down(heads)) < len(heads):
        raise Unusable("malformed tree: its heads run in a circle")
    for node in order[1:]:
        number.setdefault(node, number[heads[node]])
    return nodes, [0, *(number[word.head] for word, _ in nodes)]


def as_brackets(tokens: Sequence[Token]) -> str:
    """The tree of a sentence's spoken tokens, with its leaves."""
    nodes, heads = _spoken_nodes(tokens)
    if len(nodes) > _MOST_NODES:
        raise Unusable(f"the tree has more than {_MOST_NODES} words")
    lifted = set()
    while True:
        order = _top_down(heads)
        first, last, size = _extents(heads, order)
        if all(end - start + 1 == count for start, end, count in zip(first, last, size, strict=True)):
            break
        lifted.add(node := _shortest_crossing(heads, order, size))
        heads[node] = heads[heads[node]]
    pieces = [f"({_label(word.tag, 'X')} {_leaf(leaf)})" for word, leaf in nodes]
    for node in order[:0:-1]:
        label = _label(nodes[node - 1][0].relation, "dep") + (LIFTED if node in lifted else "")
        pieces[first[node] - 1] = f"({label} {pieces[first[node] - 1]}"
        pieces[last[node] - 1] += CLOSE
    return f"{ROOT} {' '.join(pieces)}{CLOSE}"
