"""Imports run one way."""

import ast
from graphlib import TopologicalSorter

from prosyntax.config.installation import PACKAGE, WORKFLOW_ROOT
from prosyntax.corpora.registry import FORMATS

LAYERS = ["__init__", "errors", "config", "files", "language", "syntax", "corpora", "training", "align", "dataset"]
LAYERS += ["prosody", "mpm", "estimators", "analysis", "provenance", "report", "planning", "api", "cli"]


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


def test_no_two_modules_import_each_other():
    assert set(TopologicalSorter(imports()).static_order()) >= set(imports())


def test_every_package_has_its_layer_and_imports_no_later_one():
    assert set(map(package, imports())) == set(LAYERS)
    for module, imported in imports().items():
        assert set(map(package, imported)) <= set(LAYERS[: LAYERS.index(package(module)) + 1]), module


def test_only_the_plan_and_the_readers_of_labels_and_truth_know_a_corpus_format():
    knowing = {module for module, imported in imports().items() if "corpora" in map(package, imported)}
    outside = {module for module in knowing if package(module) not in ("corpora", "planning")}
    assert outside == {"estimators.truth", "analysis.trials", "api", "prosody.events.label_files"}


def test_no_formats_name_is_written_outside_its_module():
    """Some of the names are also plain words of the field."""
    files = [*PACKAGE.rglob("*.py"), *(WORKFLOW_ROOT / "workflow").glob("*/*.smk")]
    for name in set(FORMATS) - {"audio", "synthetic", "surprisal"}:
        assert [file.stem for file in files if f'"{name}"' in file.read_text()] == [name]
