"""Imported trees: lines of an id and a tree, or a folder of Penn Treebank files named by id."""

import os

import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.corpora.utterances import amended, leave_out
from prosyntax.errors import Unusable
from prosyntax.files.folders import FileIndex
from prosyntax.files.keyed import read_keyed_lines
from prosyntax.files.text import read_text

_SUFFIXES = (".mrg", ".ptb", ".tree", ".parse", ".psd", ".prd", ".txt")


def with_trees(utterances: pa.Table, source: str) -> pa.Table:
    """Give each utterance the tree that has its id, which makes the utterance one sentence."""
    ids, faults = utterances["id"].to_pylist(), {}
    if os.path.isdir(source):
        files, trees = FileIndex(source, _SUFFIXES), {}
        for identifier in filter(files.get, ids):
            try:
                trees[identifier] = read_text(files.get(identifier) or "")
            except Unusable as error:
                faults[identifier] = str(error)
    else:
        trees = read_keyed_lines(source, trees=True)
    found = pa.array(map(trees.get, ids), pa.string())
    lacking = pc.binary_join_element_wise("no tree has this id:", utterances["id"], f"is not in {source}", " ")
    reasons = pc.coalesce(pa.array(map(faults.get, ids), pa.string()), lacking)
    return leave_out(amended(utterances, tree=found, is_sentence=pc.is_valid(found)), pc.is_null(found), reasons)
