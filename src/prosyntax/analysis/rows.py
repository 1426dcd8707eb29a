"""What all analyses share in making a row."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prosyntax.analysis.study import Model, NotApplicable
from prosyntax.config.conditions import Contrast
from prosyntax.files.schemas import Row


@contextmanager
def or_skipped(rows: list[Row], keys: Row) -> Iterator[None]:
    """If the block finds that its analysis cannot apply, add a row that has only the reason."""
    try:
        yield
    except NotApplicable as reason:
        rows.append(keys | {"note": f"skipped: {reason}"})


def information_cells(model: Model, contrast: Contrast, weights: NDArray[Any] | None = None) -> Row:
    """I with its interval, and U = I / H(S | given), over all sentences or a weighted part of them."""
    sample = model.pointwise(contrast)
    estimate = model.corpus.clusters.estimate(sample.values, weights)
    baseline = float(np.average(model.surprisal(contrast.given).per_sentence, weights=weights))
    return {
        "n": len(sample.values) if weights is None else round(weights.sum()),
        **estimate.cells(),
        "uncertainty_coefficient": estimate.mean / baseline if baseline else None,
        **sample.origin,
    }
