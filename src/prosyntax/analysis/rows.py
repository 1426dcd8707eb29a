"""What all analyses share in making a row."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prosyntax.analysis.corpus import NotApplicable
from prosyntax.analysis.models import Model, Sample
from prosyntax.config.conditions import Contrast
from prosyntax.files.schemas import Row


@contextmanager
def or_skipped(rows: list[Row], keys: Row) -> Iterator[None]:
    """If the block finds that its analysis cannot apply, add a row that has only the reason."""
    try:
        yield
    except NotApplicable as reason:
        rows.append(keys | {"note": f"skipped: {reason}"})


def _can_divide(model: Model, sample: Sample, baseline: Sample) -> bool:
    """Since format 3, a row that counts as converged has no share of an entropy that had not converged."""
    return baseline.converged or not sample.converged or model.corpus.design.format < 3


def information_cells(model: Model, contrast: Contrast, weights: NDArray[Any] | None = None) -> Row:
    """I with its interval, and U = I / H(S | given), over all sentences or a weighted part of them."""
    sample, baseline = model.pointwise(contrast), model.baseline(contrast)
    cells = {"n": len(sample.values) if weights is None else round(weights.sum()), **sample.origin}
    cells |= sample.mean(model.clusters, weights).cells()
    if "n_words" in model.corpus.covariates.column_names:
        cells["nats_per_word"] = cells["nats"] / float(np.average(model.corpus.covariate("n_words"), weights=weights))
    if baseline and _can_divide(model, sample, baseline) and np.average(baseline.per_sentence, weights=weights):
        share = model.ratio(sample, baseline, weights).cells()
        cells |= {"uncertainty_coefficient": share["nats"], "sources": (sample - baseline).origin["sources"]}
        cells |= {"uncertainty_low": share.get("ci_low"), "uncertainty_high": share.get("ci_high")}
    return cells
