"""Compute every table of the catalogue."""

from collections.abc import Callable

from prosyntax.analysis import description, disfluency, information, location, pointwise, predictions, styles
from prosyntax.analysis.published import beside_published
from prosyntax.analysis.study import Study
from prosyntax.catalogue import tables_of
from prosyntax.files.schemas import Row

ANALYSES: dict[str, Callable[[Study], list[Row]]] = {
    "information": information.information,
    "entropy": information.entropy,
    "corpus_statistics": description.corpus_statistics,
    "structure_share": information.structure_share,
    "redundancy": information.redundancy,
    "correlations": pointwise.correlations,
    "pointwise_bins": pointwise.pointwise_bins,
    "style_matching": styles.style_matching,
    "disfluency": disfluency.disfluency,
    "disfluency_regression": disfluency.disfluency_regression,
    "location": location.location,
    "learning_curve": information.learning_curve,
    "leakage": description.leakage,
    "events": predictions.events,
    "reconstruction": predictions.reconstruction,
    "probes": predictions.probes,
}
_NOT_CONVERGED = "NOT CONVERGED: a fold was still improving fast, or had learned too little; raise `epochs`"


def compute_tables(study: Study) -> dict[str, list[Row]]:
    """The rows of each table. Besides its cells, a row has the `sources` that it was made from."""
    tables = {name: analysis(study) for name, analysis in ANALYSES.items() if name in tables_of(study.settings)}
    for row in (row for rows in tables.values() for row in rows if row.get("converged") is False):
        row["note"] = "; ".join(filter(None, [_NOT_CONVERGED, row.get("note")]))
    return tables | {"published": beside_published(study, tables)}
