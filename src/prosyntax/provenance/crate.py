"""Pack results as an RO-Crate (version 1.1 of the specification)."""

import json
import mimetypes
import zipfile
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from prosyntax import __version__
from prosyntax.files import layout
from prosyntax.files.schemas import Row
from prosyntax.provenance.results import Results

_DESCRIPTION = (
    "How much prosody tells about syntax: tables, figures, per-sentence surprisals and the provenance of each. "
    "No text or audio of any corpus is included. `prosyntax verify` recomputes every table from this crate."
)


def _link(file: str) -> Row:
    return {"@id": quote(file)}


def _metadata(results: Results, files: list[str], records: list[str]) -> Row:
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
        kind = mimetypes.guess_type(file)[0] or "application/vnd.apache.parquet"
        size = str(results.locate(file).stat().st_size)
        graph.append(_link(file) | {"@type": "File", "encodingFormat": kind, "contentSize": size})
    return {"@context": "https://w3id.org/ro/crate/1.1/context", "@graph": graph}


def write_crate(paths: Iterable[Path], archive: Path) -> None:
    """Pack these files with the records of every job behind them."""
    results = Results(Path(layout.RESULTS))
    files = sorted(map(str, paths))
    records = sorted(layout.record_of(job["output"]) for job in results.chain(files))
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as crate:
        crate.writestr("ro-crate-metadata.json", json.dumps(_metadata(results, files, records), indent=1))
        for file in (*files, *records):
            crate.write(file)
