"""Imported trees: CoNLL-U, lines of an id and a tree, or a folder of Penn Treebank files named by id."""

import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.corpora import conllu_files
from prosyntax.corpora.metadata import with_metadata
from prosyntax.corpora.utterances import amended, leave_out
from prosyntax.errors import Unusable
from prosyntax.files.folders import FileIndex, find_files
from prosyntax.files.keyed import read_keyed_lines
from prosyntax.files.text import read_text
from prosyntax.syntax.dependencies import as_brackets

_SUFFIXES = (".mrg", ".ptb", ".tree", ".parse", ".psd", ".prd", ".txt")


@dataclass(frozen=True)
class _Found:
    """By id. `metadata` has such a mapping for each key."""

    trees: dict[str, str] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)
    metadata: dict[str, dict[str, str]] = field(default_factory=dict)


def _from_dependencies(paths: Iterable[str]) -> _Found:
    """A file's one sentence may go by the file's name."""
    found = _Found()
    for path in paths:
        for block in conllu_files.read_blocks(path):
            identifier = block.id or conllu_files.stem_of(path)
            try:
                tree = as_brackets(block.tokens()[0])
            except Unusable as error:
                found.faults[identifier] = str(error)
                continue
            if found.trees.setdefault(identifier, tree) != tree:
                raise Unusable(f"each tree needs a `# sent_id` of its own: two are named {identifier!r} in {path}")
            for key, value in block.metadata:
                found.metadata.setdefault(key, {})[identifier] = value
    return found


def _read_trees(source: str, ids: Collection[str]) -> _Found:
    if not os.path.isdir(source):
        is_dependencies = source.lower().endswith(conllu_files.SUFFIXES)
        return _from_dependencies([source]) if is_dependencies else _Found(read_keyed_lines(source, trees=True))
    if paths := find_files(source, conllu_files.SUFFIXES):
        return _from_dependencies(sorted(paths.values()))
    files, found = FileIndex(source, _SUFFIXES), _Found()
    for identifier in filter(files.get, ids):
        try:
            found.trees[identifier] = read_text(files.get(identifier) or "")
        except Unusable as error:
            found.faults[identifier] = str(error)
    return found


def with_trees(utterances: pa.Table, source: str) -> pa.Table:
    """Give each utterance the tree that has its id, which makes the utterance one sentence."""
    ids = utterances["id"].to_pylist()
    found = _read_trees(source, ids)

    def column(by_id: dict[str, str]) -> pa.Array:
        return pa.array(map(by_id.get, ids), pa.string())

    trees = column(found.trees)
    lacking = pc.binary_join_element_wise("no tree has this id:", utterances["id"], f"is not in {source}", " ")
    utterances = with_metadata(utterances, {key: column(values) for key, values in found.metadata.items()})
    utterances = amended(utterances, tree=trees, is_sentence=pc.is_valid(trees))
    return leave_out(utterances, pc.is_null(trees), pc.coalesce(column(found.faults), lacking))
