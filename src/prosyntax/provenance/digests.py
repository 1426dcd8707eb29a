"""A digest of the code that a job runs.

Snakemake does not look inside imported code, so each rule gets this as a parameter. It covers the top-level
definitions that a script can reach by name, and none of their comments, docstrings or layout. A registry's entry
is reached only by the jobs whose settings name it.
"""

import ast
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from prosyntax.config.installation import PACKAGE
from prosyntax.files import layout
from prosyntax.files.atomic import write_atomically
from prosyntax.files.hashing import digest, file_sha256, files_under

SELECTED = re.compile(r'"(prosyntax[\w.]+):(\w+)"')
"""A definition, as a job's settings name it in JSON."""

_BOOKKEEPING = ("prosyntax.provenance.job", "prosyntax.files.progress", "prosyntax.training.deadline")
"""These run a job but have no say in its result."""
_ON_IMPORT = ""
"""The name of a module's statements that define nothing. They count for all who use the module."""
_DATA_SUFFIXES = (".csv", ".html", ".yaml", ".css", ".js")

_Name = tuple[str, str]
"""A module's dotted name or a script's path, and a name in it."""


@dataclass(frozen=True)
class Code:
    digest: str
    packages: frozenset[str]
    """The outside packages that it uses."""


@cache
def _file(module: str) -> Path | None:
    if module.partition(".")[0] != PACKAGE.name:
        return Path(module) if module.endswith(".py") and "/" in module else None
    path = PACKAGE.parent.joinpath(*module.split("."))
    return next((file for file in (path.with_suffix(".py"), path / "__init__.py") if file.exists()), None)


def _imported(node: ast.AST) -> dict[str, _Name]:
    """By its local name, what a statement imports. A whole module is "*" in it."""
    if isinstance(node, ast.Import):
        return {alias.asname or alias.name.partition(".")[0]: (alias.name, "*") for alias in node.names}
    if not isinstance(node, ast.ImportFrom):
        return {}
    return {
        alias.asname or alias.name: (whole, "*")
        if _file(whole := f"{node.module}.{alias.name}")
        else (str(node.module), alias.name)
        for alias in node.names
    }


def _defined(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign):
        stored = [node for node in ast.walk(statement) if isinstance(getattr(node, "ctx", None), ast.Store)]
        if all(isinstance(node, ast.Name | ast.Tuple) for node in stored):
            return [node.id for node in stored if isinstance(node, ast.Name)]
    return [_ON_IMPORT]


def _without_docstrings(body: list[ast.stmt]) -> list[ast.stmt]:
    return [s for s in body if not (isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant))]


@cache
def _parsed(file: Path) -> tuple[dict[str, list[ast.stmt]], dict[str, _Name]]:
    """A module's statements by the names that they define, and its imports."""
    statements = defaultdict(list)
    imports: dict[str, _Name] = {}
    for statement in _without_docstrings(ast.parse(file.read_bytes()).body):
        imports |= (own := _imported(statement))
        for name in () if own else _defined(statement):
            statements[name].append(statement)
    return dict(statements), imports


def _used(module: str, statement: ast.stmt, imports: dict[str, _Name]) -> Iterator[_Name]:
    """Of a module that is imported whole, only the attributes that are read."""
    nodes = list(ast.walk(statement))
    attributes = {node.value: node.attr for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        yield from _imported(node).values()
        if isinstance(node, ast.Name):
            source, name = imports.get(node.id, (module, node.id))
            yield source, attributes.get(node, name) if name == "*" and node.id != PACKAGE.name else name


@cache
def _definition(module: str, name: str) -> tuple[str, frozenset[_Name]]:
    """A name's code with the data files beside it that it names, and the names that it uses."""
    if not (file := _file(module)) or module.startswith(_BOOKKEEPING):
        return "", frozenset()
    statements, imports = _parsed(file)
    texts, used = [], {(module, _ON_IMPORT)}
    if name == "*":
        used |= {(module, own) for own in statements}
    elif name == _ON_IMPORT:
        used |= {(source, _ON_IMPORT) for source, _ in imports.values() if _file(source)}
    elif name in imports:
        used.add(imports[name])
    for statement in statements.get(name, ()):
        for node in ast.walk(statement):
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                node.body = _without_docstrings(node.body) or [ast.Pass()]
            elif isinstance(node, ast.Constant) and str(node.value).endswith(_DATA_SUFFIXES):
                data = file.parent / str(node.value)
                texts += [data.read_text(encoding="utf-8")] if data.is_file() else []
        texts.append(ast.unparse(statement))
        used.update(_used(module, statement, imports))
    # Which definition an imported name stands for is part of the code.
    aliases = sorted((local, to[1:] if _file(to[0]) else to) for local, to in imports.items() if to in used)
    return digest([texts, aliases]) if texts else "", frozenset(used)


def _traced(entries: tuple[_Name, ...]) -> Code:
    reached, pending = set(entries), list(entries)
    while pending:
        new = _definition(*pending.pop())[1] - reached
        reached |= new
        pending += new
    digests = sorted(filter(None, (_definition(*name)[0] for name in reached)))
    return Code(digest(digests), frozenset(module.partition(".")[0] for module, _ in reached if not _file(module)))


@cache
def _library_digest() -> str:
    """Of every file that tracing may read, and of the Python that writes their code out."""
    files = [file for file in files_under(PACKAGE) if file.endswith((".py", *_DATA_SUFFIXES))]
    return digest([sys.version, [(file, file_sha256(file)) for file in files]])


@cache
def code_of(*entries: _Name) -> Code:
    """All that these definitions use, directly or not. A script is named by its path, with "*".

    Tracing takes a third of the time of a run with nothing to do, so a study's folder keeps the answers.
    """
    if not Path(layout.CACHE).is_dir():
        return _traced(entries)
    scripts = [file_sha256(module) for module, _ in entries if module.endswith(".py")]
    kept = Path(layout.CODE_CACHE.format(key=digest([_library_digest(), entries, scripts])[:32]))
    if kept.exists():
        code_digest, *packages = json.loads(kept.read_bytes())
        return Code(code_digest, frozenset(packages))
    code = _traced(entries)
    write_atomically(kept, json.dumps([code.digest, *code.packages]))
    return code
