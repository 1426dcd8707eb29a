"""Imports run one way."""

import ast
from graphlib import TopologicalSorter

from prosyntax.pipeline.stamps import PACKAGE


def test_no_two_parts_of_the_library_import_each_other():
    imported = {}
    for file in PACKAGE.rglob("*.py"):
        part = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        modules = [node.module for node in ast.walk(ast.parse(file.read_text())) if isinstance(node, ast.ImportFrom)]
        imported.setdefault(part, set()).update(
            {m.split(".")[1] for m in modules if m.startswith("prosyntax.")} - {part}
        )
    order = list(TopologicalSorter(imported).static_order())
    assert order.index("corpora") < order.index("align") < order.index("events") < order.index("report")
