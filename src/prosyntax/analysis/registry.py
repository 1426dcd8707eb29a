"""The registry of result tables.

Planning and `explain` read it, so each function imports the slow libraries that it needs.
"""

from prosyntax.analysis import (
    boundaries,
    contrasts,
    description,
    disfluency,
    groups,
    information,
    location,
    pointwise,
    predictions,
    published,
    shares,
    styles,
)
from prosyntax.analysis.design import Design
from prosyntax.analysis.study import Study
from prosyntax.analysis.table import Table
from prosyntax.files.schemas import Row

_IN_ORDER = (
    information.information,
    shares.shares,
    boundaries.boundaries,
    groups.groups,
    contrasts.contrasts,
    information.entropy,
    description.corpus_statistics,
    information.structure_share,
    information.redundancy,
    pointwise.correlations,
    pointwise.pointwise_bins,
    styles.style_matching,
    disfluency.disfluency,
    disfluency.disfluency_regression,
    location.location,
    information.learning_curve,
    description.leakage,
    predictions.events,
    predictions.reconstruction,
    predictions.probes,
    published.published,
)
TABLES = {table.name: table for table in _IN_ORDER}
_NOT_CONVERGED = "NOT CONVERGED: a fold was still improving fast, or had learned too little; raise `epochs`"


def tables_of(design: Design) -> dict[str, Table]:
    return {
        name: table
        for name, table in TABLES.items()
        if design.format >= table.since and (not table.needs or getattr(design, table.needs))
    }


def compute_tables(study: Study) -> dict[str, list[Row]]:
    """The rows of each table. Besides its cells, a row has the `sources` that it was made from."""
    for name, table in tables_of(study.design).items():
        study.rows[name] = table.compute(study)
        for row in study.rows[name]:
            if row.get("converged") is False and _NOT_CONVERGED not in (row.get("note") or ""):
                row["note"] = "; ".join(filter(None, [_NOT_CONVERGED, row.get("note")]))
    return study.rows
