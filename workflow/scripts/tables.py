"""Compute every result table."""

import json

from prosyntax.analysis.registry import compute_tables
from prosyntax.analysis.study import Study
from prosyntax.catalogue import tables_of
from prosyntax.files.spreadsheets import write_csv
from prosyntax.files.tables import FORMAT_VERSION
from prosyntax.provenance.job import running

with running() as job:
    tables = compute_tables(Study(job.settings))
    for (name, kind), path in zip(tables_of(job.settings).items(), job.outputs["tables"], strict=True):
        write_csv(tables[name], kind.columns, path)
    sources = {name: [row.get("sources", []) for row in rows] for name, rows in tables.items()}
    job.output("sources").write_text(json.dumps({"format": FORMAT_VERSION, "tables": sources}))
    job.output("study").write_text(json.dumps({"format": FORMAT_VERSION, **job.settings}, indent=1))
