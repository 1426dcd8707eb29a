"""Trace one row of a result table back to the raw inputs."""

import json
import textwrap
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Final

import numpy as np
import pyarrow.compute as pc
import yaml

from prosyntax.analysis.models import INFORMATION
from prosyntax.config.conditions import LENGTH
from prosyntax.errors import InputError, require_known
from prosyntax.files import layout
from prosyntax.files.schemas import Row
from prosyntax.files.tables import read_table
from prosyntax.provenance.meanings import Basis, filled, meanings_of
from prosyntax.provenance.recording import Record
from prosyntax.provenance.results import Results

_POINTWISE, _SURPRISALS = "results/pointwise/", "results/surprisal/"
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


def sources_of(row: Mapping[str, str], sources: Sequence[str], basis: Basis) -> list[str]:
    """Those of a row's sources that one of its numbers rests on."""
    if basis == "citation":
        return []
    if basis == "truth":
        return [layout.TRUTH.format(corpus=row["corpus"])]
    if basis == "words":
        return [layout.FEATURE.format(corpus=row["corpus"], feature=name) for name in row["feature"].split("+")]
    if basis == "estimate" and row.get("measures") == INFORMATION:
        return [file for file in sources if not file.startswith(_SURPRISALS)]
    return list(sources)


def fold_results(results: Results, source: str, given: str = LENGTH) -> Row:
    """A source's sentence counts and, if it holds surprisals or the information `given` one thing, each fold's mean."""
    if source.startswith(_POINTWISE):
        table = read_table(results.locate(source), ["given", "fold", "nats"])
        table = table.filter(pc.equal(table["given"], given))
    elif source.startswith(_SURPRISALS):
        table = read_table(results.locate(source), ["fold", "nats"])
    else:
        return {"file": source, "folds": []}
    folds, nats = table["fold"].to_numpy(), table["nats"].to_numpy()
    means = [
        {"fold": int(f), "n": int((folds == f).sum()), "nats": float(nats[folds == f].mean())} for f in np.unique(folds)
    ]
    return {"file": source, "n": len(nats), "nats": float(nats.mean()), "folds": means}


def explain(results: Results, table: str, filters: Mapping[str, str]) -> Row:
    """The folds' means are given only for a row that is the mean over the whole corpus."""
    index = find_row(results, table, filters)
    row, sources = results.table(table)[index], results.sources[table][index]
    own = results.record(layout.TABLE.format(table=table))
    meanings = {
        name: meaning for name, meaning in meanings_of(table, row, results.design.format).items() if row.get(name)
    }
    by_fold = any(meaning.by_fold for meaning in meanings.values())
    return {
        "table": table,
        "row": row,
        "words": {
            name: filled(f"{meanings[name].says} {meanings[name].how}", row).strip() for name in row if name in meanings
        },
        "formula": results.tables[table].formula(results.design.format),
        "sources": [
            fold_results(results, source, row.get("given") or LENGTH) if by_fold else {"file": source, "folds": []}
            for source in sources
        ],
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


@cache
def stage_words() -> dict[str, str]:
    """What each script does, earliest first."""
    return dict(yaml.load(Path(__file__).with_name("stages.yaml").read_bytes(), yaml.CSafeLoader))


def by_stage(jobs: Iterable[Record]) -> dict[str, list[Record]]:
    stages = defaultdict(list)
    for job in jobs:
        stages[job["script"]].append(job)
    return dict(stages)


def _raw_inputs(records: Sequence[Record], made: Container[str]) -> dict[str, str]:
    read = (r["inputs"] | r["facts"].get("files", {}) for r in records)
    return {file: sha256 for hashes in read for file, sha256 in hashes.items() if file not in made}


def stage_details(records: Sequence[Record], raw: Mapping[str, str]) -> list[str]:
    """What the jobs of one stage recorded, as lines. `raw` has the hashes of the user's files that they read."""
    lines = {
        "wrote": _files({record["output"]: record["sha256"] for record in records}),
        "raw input": _files(raw),
        **{part: _merged([r[part] for r in records]) for part in _PARTS},
        "SLURM jobs": _some(r["slurm_job_id"] for r in records if r["slurm_job_id"]),
        "started": min(record["started"] for record in records),
    }
    return [f"  {name:<11}{text}" for name, text in lines.items() if text]


def _cell_lines(explanation: Row) -> Iterator[str]:
    for column, cell in explanation["row"].items():
        if cell:
            yield f"  {column} = {cell}"
        if words := explanation["words"].get(column):
            yield textwrap.indent(textwrap.fill(words, 100), " " * 6)


def as_text(explanation: Row) -> str:
    made = {job["output"] for job in explanation["jobs"]}
    stages = (
        "\n".join([f"{script}: {stage_words().get(script, '')}", *stage_details(records, _raw_inputs(records, made))])
        for script, records in by_stage(explanation["jobs"]).items()
    )
    return "\n\n".join(
        [
            "\n".join([explanation["table"], *_cell_lines(explanation)]),
            f"Formula: {explanation['formula']}",
            *map(describe_source, explanation["sources"]),
            "Made by these stages, latest first. Hashes start a SHA-256; --json has every job in full.",
            *stages,
        ]
    )
