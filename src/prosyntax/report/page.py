"""The report: one page that needs no network and no other file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2
import pyarrow.parquet as pq

from prosyntax.config.conditions import LENGTH
from prosyntax.errors import reason_kind
from prosyntax.files import layout
from prosyntax.files.schemas import Row
from prosyntax.files.spreadsheets import read_csv
from prosyntax.files.tables import read_table
from prosyntax.provenance.explain import describe_jobs, describe_source, fold_results
from prosyntax.provenance.results import Results
from prosyntax.report.cells import ABOUT_DECODERS, LEGEND, Cells, Tables, corpus_title, read_tables
from prosyntax.report.drawings import contour_layout, png_address, training_curves, tree_layout
from prosyntax.report.predictions import prediction_lines
from prosyntax.report.summary import about_corpus, cautions, findings, skipped

_EXAMPLES, _EXAMPLE_LENGTHS = 2, range(7, 13)
_MOST_REASONS = 12
_ONLY_AS_FIGURES = ("pointwise_bins", "location")


@dataclass(frozen=True)
class Contents:
    """The files that the page shows."""

    tables: Sequence[Path]
    figures: Sequence[Path] = ()
    sentences: Sequence[Path] = ()
    tracks: Sequence[Path] = ()
    excluded: Sequence[Path] = ()


def _shown(column: str, cell: str) -> str | None:
    """A numeric cell, rounded for reading; None for any other."""
    try:
        value = float(cell)
    except ValueError:
        return None
    if cell.isdigit():
        return f"{int(cell):,}"
    if column.startswith("p_") and value == 0:
        return "<1e-300"
    return f"{value:.1e}" if 0 < abs(value) < 0.0005 else f"{value:.3f}"


def _contour(sentence: Row, tracks: Sequence[Path]) -> Row | None:
    for path in tracks:
        if sentence["utterance"] in read_table(path, ["utterance"])["utterance"].to_pylist():
            (row,) = pq.read_table(path, filters=[("utterance", "=", sentence["utterance"])]).to_pylist()
            return None if row["reason"] else contour_layout(sentence, row)
    return None


def _examples(path: Path, tracks: Sequence[Path]) -> list[Row]:
    with pq.ParquetFile(path) as file:
        rows = next(file.iter_batches(500)).to_pylist()
    rows.sort(key=lambda row: len(row["words"]) not in _EXAMPLE_LENGTHS)
    return [
        row | tree_layout(row["tree"], row["words"]) | {"contour": _contour(row, tracks)} for row in rows[:_EXAMPLES]
    ]


def _losses(path: Path) -> list[tuple[str, str, int]]:
    """Counts by stage and reason. The rarest reasons of each stage are counted together."""
    rows = [(row["stage"], reason_kind(row["reason"])) for row in read_csv(path)]
    common = dict(Counter(rows).most_common(_MOST_REASONS))
    counts = Counter(key if key in common else (key[0], "other reasons; see excluded.csv") for key in rows)
    return [(*key, count) for key, count in counts.most_common()]


def _corpus(row: Cells, tables: Tables, files: Contents) -> Row:
    name = row["corpus"]
    own = [r for r in tables["information"] if r["corpus"] == name]
    excluded, sentences, tracks = (
        [path for path in paths if layout.corpus_of(path) == name]
        for paths in (files.excluded, files.sentences, files.tracks)
    )
    return {
        "title": corpus_title(row),
        "about": about_corpus(row),
        "findings": findings([r for r in own if r["structure"] == own[0]["structure"]]),
        "cautions": list(cautions(tables, name)),
        "losses": _losses(excluded[0]),
        "examples": [example for path in sentences for example in _examples(path, tracks)],
    }


def _provenance(results: Results, tables: Tables) -> Row:
    """Paragraphs, each stored once, and for each source the numbers of those that describe it."""
    paragraphs: dict[str, int] = {}
    numbers: dict[tuple[str, str], int] = {}
    rows = {}
    for name in (name for name in results.sources if name not in _ONLY_AS_FIGURES):
        givens = (row.get("given") or LENGTH for row in tables[name])
        rows[name] = [
            [numbers.setdefault((file, given), len(numbers)) for file in files]
            for files, given in zip(results.sources[name], givens, strict=True)
        ]
    stages = cache(lambda file: list(describe_jobs(results.chain([file]))))
    texts = ([describe_source(fold_results(results, file, given)), *stages(file)] for file, given in numbers)
    described = [[paragraphs.setdefault(text, len(paragraphs)) for text in own] for own in texts]
    return {"paragraphs": list(paragraphs), "sources": described, "rows": rows}


def report_page(files: Contents) -> str:
    results, tables = Results(Path(layout.RESULTS)), read_tables(files.tables)
    loader = jinja2.PackageLoader("prosyntax.report", "")
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined)
    shown = {name: rows for name, rows in tables.items() if rows and name not in _ONLY_AS_FIGURES}
    return environment.get_template("page.html").render(
        corpora=[_corpus(row, tables, files) for row in tables["corpus_statistics"]],
        figures={path.stem: png_address(path.read_bytes()) for path in files.figures},
        tables=[
            (name, results.tables[name], [c for c in rows[0] if any(r[c] for r in rows)], rows)
            for name, rows in shown.items()
        ],
        curves=training_curves(results.chain([layout.STUDY])),
        predictions=list(prediction_lines(tables)),
        skipped=list(skipped(tables)),
        provenance=_provenance(results, tables),
        version=results.design.format,
        legend=f"{LEGEND} {ABOUT_DECODERS}",
        shown=_shown,
    )
