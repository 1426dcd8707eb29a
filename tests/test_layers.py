"""Imports run one way."""

import ast
from graphlib import TopologicalSorter

from prosyntax.provenance.digests import PACKAGE

STAGES = ["corpora", "align", "syntax", "features", "prosody", "dataset", "estimators", "analysis", "report"]


def imports():
    """Each module's imports from the library, even those inside a function or for types alone."""
    found = {}
    for file in PACKAGE.rglob("*.py"):
        modules = [node.module for node in ast.walk(ast.parse(file.read_text())) if isinstance(node, ast.ImportFrom)]
        name = ".".join(file.relative_to(PACKAGE).with_suffix("").parts)
        found[name] = {module.removeprefix("prosyntax.") for module in modules if module.startswith("prosyntax.")}
    return found


def package(module):
    return module.partition(".")[0]


def test_no_two_modules_or_packages_import_each_other():
    packages = {}
    for module, imported in imports().items():
        packages.setdefault(package(module), set()).update(set(map(package, imported)) - {package(module)})
    for graph in (imports(), packages):
        assert set(TopologicalSorter(graph).static_order()) >= set(graph)


def test_no_stage_imports_a_later_one():
    for module, imported in imports().items():
        if package(module) in STAGES:
            assert not set(map(package, imported)) & set(STAGES[STAGES.index(package(module)) + 1 :]), module


def test_only_the_plan_and_the_readers_of_labels_and_truth_know_a_corpus_format():
    knowing = {module for module, imported in imports().items() if "corpora" in map(package, imported)}
    assert {m for m in knowing if package(m) not in ("corpora", "pipeline")} == {"dataset.truth", "events.label_files"}
