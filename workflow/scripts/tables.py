"""Compute every result table."""

import json
from pathlib import Path

from prosyntax.analysis.design import Design
from prosyntax.analysis.registry import compute_tables, tables_of
from prosyntax.analysis.study import Study
from prosyntax.files.spreadsheets import write_csv
from prosyntax.provenance.job import run


def main(design: Design, tables: list[Path], study: Path, sources: Path) -> None:
    found = compute_tables(Study(design))
    for (name, table), path in zip(tables_of(design).items(), tables, strict=True):
        write_csv(found[name], table.columns, path)
    origins = {name: [row.get("sources", []) for row in rows] for name, rows in found.items()}
    sources.write_text(json.dumps({"format": design.format, "tables": origins}))
    study.write_text(design.model_dump_json(indent=1), encoding="utf-8")


run(main)
