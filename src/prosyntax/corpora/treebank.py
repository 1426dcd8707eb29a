"""Imported trees: lines of an id and a tree, or a folder of Penn Treebank files named by id."""

import os
from collections.abc import Iterable, Iterator

from prosyntax.corpora.delimited import read_keyed_lines
from prosyntax.corpora.files import FileIndex, left_out, read_text
from prosyntax.errors import Unusable
from prosyntax.tables import Row

_SUFFIXES = (".mrg", ".ptb", ".tree", ".parse", ".psd", ".prd", ".txt")


def with_trees(utterances: Iterable[Row], source: str) -> Iterator[Row]:
    """Give each utterance the tree that has its id, which makes the utterance one sentence."""
    is_folder = os.path.isdir(source)
    files = FileIndex(source if is_folder else None, _SUFFIXES)
    listed = {} if is_folder else read_keyed_lines(source)
    for utterance in utterances:
        identifier = utterance["id"]
        if not utterance.get("reason"):
            try:
                tree = read_text(file) if (file := files.get(identifier)) else listed.get(identifier)
                if tree is None:
                    raise Unusable(f"no tree has this id in {source}")
                utterance |= {"tree": tree, "is_sentence": True}
            except Unusable as error:
                utterance |= left_out(identifier, error)
        yield utterance
