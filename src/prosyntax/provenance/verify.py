"""Check a results folder: its files' hashes, the links between its jobs, and every table cell."""

import json
import math
from collections.abc import Iterator, Mapping
from itertools import zip_longest

import pyarrow as pa

from prosyntax.analysis.registry import compute_tables
from prosyntax.analysis.study import Study
from prosyntax.analysis.table import Table
from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.files.hashing import content_sha256
from prosyntax.files.schemas import Row
from prosyntax.files.spreadsheets import cell_text
from prosyntax.provenance.recording import Record
from prosyntax.provenance.results import Results

_TOLERANCE = 1e-9
"""Sums taken in another order, as on another machine, differ by far less."""


def _end_products(results: Results) -> Iterator[str]:
    yield from (layout.TABLE.format(table=name) for name in results.tables)
    yield from (layout.STUDY, layout.TABLE_SOURCES)
    patterns = [
        "summary.txt",
        "report.html",
        "tables/paper/*",
        "methods.*",
        "figures/*",
        "examples/*.json",
        "exports/*/*",
        "corpora/*/excluded.csv",
        "corpora/*/sentences.parquet",
        "corpora/*/words.parquet",
    ]
    corpora = results.design.corpora
    for path in sorted(path.relative_to(results.root) for pattern in patterns for path in results.root.glob(pattern)):
        # What an earlier run left of a corpus that is no longer analysed is no part of these results.
        named = {"figures": path.stem.partition(".")[2], "examples": path.stem}
        corpus = path.parent.name if path.parts[0] in ("corpora", "exports") else named.get(path.parts[0])
        if not path.name.startswith(".") and (not corpus or corpus in corpora):
            yield f"{layout.RESULTS}/{path}"


def _is_current(job: Record, sha256: str, source: Record) -> bool:
    """A manifest is rewritten whole, so a job is stale only if the part that it reads has changed."""
    parts = source["facts"].get("content", {}).values()
    return source["sha256"] == sha256 or any(part in json.dumps(job["settings"]) for part in parts)


def _file_problems(results: Results) -> Iterator[str]:
    """Files that were never copied along, such as raw audio and intermediate stages, are passed over."""
    products = list(_end_products(results))
    expected: dict[str, set[str]] = {}
    yield from (f"{file} has no provenance record" for file in products if not results.record(file))
    for job in results.chain(products):
        expected.setdefault(job["output"], set()).add(job["sha256"])
        for file, sha256 in job["inputs"].items():
            source = results.record(file)
            if source and not _is_current(job, sha256, source):
                yield f"{job['output']} is stale: {file} was made again after it"
            elif not source and file.startswith(f"{layout.RESULTS}/"):
                yield f"{file} has no provenance record"
            elif not source:
                expected.setdefault(file, set()).add(sha256)
    for file, hashes in expected.items():
        if results.locate(file).exists() and hashes != {content_sha256(results.locate(file))}:
            yield f"{file} has changed since it was {'written' if results.record(file) else 'read'}"


def _same(stored: str | None, computed: str) -> bool:
    try:
        return stored == computed or math.isclose(
            float(stored or ""), float(computed), rel_tol=_TOLERANCE, abs_tol=1e-12
        )
    except ValueError:
        return False


def _checked_columns(results: Results, kind: Table, stored: Mapping[str, str]) -> list[str]:
    """An earlier format lacks the newer columns, and words its notes in its own way."""
    if results.design.format == layout.FORMAT_VERSION:
        return kind.columns
    return [column for column in kind.columns if column in stored and column != "note"]


def _cell_problems(results: Results, tables: dict[str, list[Row]]) -> Iterator[str]:
    for name, kind in results.tables.items():
        for stored, computed in zip_longest(results.table(name), tables[name]):
            where = " ".join(
                [name, *(f"{key}={row[key]}" for row in [computed or stored] for key in kind.keys if row.get(key))]
            )
            if stored is None or computed is None:
                yield f"{where}: this row is {'missing' if stored is None else 'not in the data'}"
                continue
            for column in _checked_columns(results, kind, stored):
                if not _same(stored.get(column), text := cell_text(computed.get(column))):
                    yield f"{where}: {column} is {stored.get(column)!r}, but the data give {text!r}"


def verify(results: Results) -> tuple[int, list[str]]:
    """The number of cells that were recomputed, and all that is wrong."""
    problems = list(_file_problems(results))
    try:
        tables = compute_tables(Study(results.design, results.root))
        problems += _cell_problems(results, tables)
    except (InputError, OSError, KeyError, pa.ArrowException) as error:
        return 0, [*problems, f"the tables cannot be recomputed: {error}"]
    return sum(len(rows) * len(results.tables[name].columns) for name, rows in tables.items()), problems
