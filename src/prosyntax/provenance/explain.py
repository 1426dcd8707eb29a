"""Trace one row of a result table back to the raw inputs."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final

import numpy as np
import pyarrow.compute as pc

from prosyntax.config.conditions import LENGTH
from prosyntax.errors import InputError, require_known
from prosyntax.files import layout
from prosyntax.files.schemas import Row
from prosyntax.files.tables import read_table
from prosyntax.provenance.recording import Record
from prosyntax.provenance.results import Results

_MOST_LISTED = 40
_SHOWN_PER_STAGE = 6
_HASH_DIGITS = 16
_PARTS: Final = ("settings", "facts", "code", "versions", "hardware")


def _at_most(count: int, lines: list[str]) -> list[str]:
    return lines if len(lines) <= count else [*lines[:count], f"and {len(lines) - count:,} more"]


def find_row(results: Results, table: str, filters: Mapping[str, str]) -> int:
    """The number of the one row that the filters leave. Among estimators, it is the one that the summary leads with."""
    require_known("table", table, results.tables)
    kind, rows = results.tables[table], results.table(table)
    for key in filters:
        require_known(f"column of {table}:", key, kind.columns)
    matches = [index for index, row in enumerate(rows) if filters.items() <= row.items()]
    if len({tuple(rows[i][key] for key in kind.keys if key != "estimator") for i in matches}) == 1:
        return matches[0]
    problem = f"{len(matches)} rows of {table} match. Choose one:" if matches else f"No row of {table} matches. It has:"
    lines = [" ".join(f"{k}={rows[i][k]}" for k in kind.keys if rows[i][k]) for i in matches or range(len(rows))]
    raise InputError("\n  ".join([problem, *_at_most(_MOST_LISTED, lines)]))


def fold_results(results: Results, source: str, given: str = LENGTH) -> Row:
    """A source's sentence counts and, if it holds surprisals or the information `given` one thing, each fold's mean."""
    if source.startswith("results/pointwise/"):
        table = read_table(results.locate(source), ["given", "fold", "nats"])
        table = table.filter(pc.equal(table["given"], given))
    elif source.startswith("results/surprisal/"):
        table = read_table(results.locate(source), ["fold", "nats"])
    else:
        return {"file": source, "folds": []}
    folds, nats = table["fold"].to_numpy(), table["nats"].to_numpy()
    means = [
        {"fold": int(f), "n": int((folds == f).sum()), "nats": float(nats[folds == f].mean())} for f in np.unique(folds)
    ]
    return {"file": source, "n": len(nats), "nats": float(nats.mean()), "folds": means}


def explain(results: Results, table: str, filters: Mapping[str, str]) -> Row:
    index = find_row(results, table, filters)
    sources = results.sources[table][index]
    own = results.record(layout.TABLE.format(table=table))
    return {
        "table": table,
        "row": (row := results.table(table)[index]),
        "formula": results.tables[table].formula(results.design.format),
        "sources": [fold_results(results, source, row.get("given") or LENGTH) for source in sources],
        "jobs": [
            *([own | {"inputs": {file: own["inputs"][file] for file in sources}}] if own else []),
            *results.chain(sources),
        ],
    }


def describe_source(source: Row) -> str:
    whole = f": {source['nats']:.4f} nats over {source['n']:,} sentences" if source["folds"] else ""
    folds = (f"  fold {fold['fold']}: {fold['nats']:.4f} nats over {fold['n']:,} sentences" for fold in source["folds"])
    return "\n".join([source["file"] + whole, *folds])


def _some(values: Iterable[str], separator: str = ", ") -> str:
    return separator.join(_at_most(_SHOWN_PER_STAGE, list(dict.fromkeys(values))))


def _merged(mappings: Sequence[Row]) -> str:
    """Each key once, with the values that it takes across the jobs."""
    values = defaultdict(list)
    for mapping in mappings:
        for key, value in mapping.items():
            if key not in ("curve", "files", "sources", "corpora", "design"):
                values[key].append(json.dumps(value).replace('"', ""))
    return "; ".join(f"{key} {_some(seen)}" for key, seen in values.items())


def _files(hashes: Mapping[str, str]) -> str:
    return _some((f"{sha256[:_HASH_DIGITS]} {file}" for file, sha256 in hashes.items()), "\n" + " " * 13)


def describe_jobs(jobs: Sequence[Record]) -> Iterator[str]:
    """A paragraph for each stage of a chain."""
    stages = defaultdict(list)
    for job in jobs:
        stages[job["script"]].append(job)
    ours = {job["output"] for job in jobs}
    for script, records in stages.items():
        raw = {
            file: sha256
            for r in records
            for file, sha256 in (r["inputs"] | r["facts"].get("files", {})).items()
            if file not in ours
        }
        lines = {
            "wrote": _files({record["output"]: record["sha256"] for record in records}),
            "raw input": _files(raw),
            **{part: _merged([r[part] for r in records]) for part in _PARTS},
            "SLURM jobs": _some(r["slurm_job_id"] for r in records if r["slurm_job_id"]),
            "started": min(record["started"] for record in records),
        }
        yield "\n".join([script, *(f"  {name:<11}{text}" for name, text in lines.items() if text)])


def as_text(explanation: Row) -> str:
    cells = "\n".join(f"  {column} = {cell}" for column, cell in explanation["row"].items() if cell)
    head = f"{explanation['table']}\n{cells}\n\nFormula: {explanation['formula']}"
    chain = "Made by these stages, latest first. Hashes start a SHA-256; --json has every job in full."
    return "\n\n".join(
        [head, *map(describe_source, explanation["sources"]), chain, *describe_jobs(explanation["jobs"])]
    )
