"""Pack results as an RO-Crate (version 1.1 of the specification)."""

import json
import zipfile
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from prosyntax import __version__
from prosyntax.files import layout
from prosyntax.files.schemas import Row
from prosyntax.provenance.private_paths import PrivatePaths, refuse_paths_in
from prosyntax.provenance.results import Results

_DESCRIPTION = (
    "How much prosody tells about syntax: tables, figures, methods, per-sentence results and their provenance. "
    "No text or audio of any corpus is included. `prosyntax verify` recomputes every table from this crate."
)
_MEDIA_TYPES = {
    ".bib": "text/x-bibtex",
    ".csv": "text/csv",
    ".json": "application/json",
    ".md": "text/markdown",
    ".parquet": "application/vnd.apache.parquet",
    ".pdf": "application/pdf",
    ".tex": "application/x-tex",
}


def _link(file: str) -> Row:
    return {"@id": quote(file)}


def _metadata(results: Results, files: list[str], records: Mapping[str, bytes]) -> Row:
    synthetic = [name for name, corpus in results.design.corpora.items() if corpus.synthetic]
    software = {"@id": "#prosyntax", "@type": "SoftwareApplication", "name": "prosyntax", "version": __version__}
    graph: list[Row] = [
        {
            "@id": "ro-crate-metadata.json",
            "@type": "CreativeWork",
            "conformsTo": {"@id": "https://w3id.org/ro/crate/1.1"},
            "about": {"@id": "./"},
        },
        {
            "@id": "./",
            "@type": "Dataset",
            "name": "Results of prosyntax",
            "description": _DESCRIPTION + "".join(f" The corpus {name} is synthetic." for name in synthetic),
            "datePublished": datetime.now(UTC).date().isoformat(),
            "license": "Not stated. Those who publish this crate choose its licence.",
            "hasPart": [*map(_link, files), *map(_link, records)],
            "mentions": {"@id": "#run"},
        },
        {
            "@id": "#run",
            "@type": "CreateAction",
            "instrument": {"@id": "#prosyntax"},
            "result": list(map(_link, files)),
        },
        software,
    ]
    for file in (*files, *records):
        kind = _MEDIA_TYPES.get(Path(file).suffix, "text/plain")
        size = str(len(records[file]) if file in records else results.locate(file).stat().st_size)
        graph.append(_link(file) | {"@type": "File", "encodingFormat": kind, "contentSize": size})
    return {"@context": "https://w3id.org/ro/crate/1.1/context", "@graph": graph}


def write_crate(paths: Iterable[Path], archive: Path) -> None:
    """Pack these files with the records of every job behind them. The records lose their paths into other folders."""
    results = Results(Path(layout.RESULTS))
    files = sorted(map(str, paths))
    for corpus in results.design.corpora:
        refuse_paths_in(results.locate(layout.COVARIATES.format(corpus=corpus)))
    private, jobs = PrivatePaths(), sorted(results.chain(files), key=lambda job: job["output"])
    records = {layout.record_of(job["output"]): json.dumps(private.hidden_in(job), indent=1).encode() for job in jobs}
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as crate:
        crate.writestr("ro-crate-metadata.json", json.dumps(_metadata(results, files, records), indent=1))
        for file in files:
            crate.write(file)
        for file, record in records.items():
            crate.writestr(file, record)
