"""Estimates on generated corpora, judged against their exact values."""

import math
from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import itemgetter

import numpy as np

from prosyntax.analysis.information import entropy, information
from prosyntax.analysis.study import Study
from prosyntax.config.conditions import CONTEXTS, LENGTH
from prosyntax.files.schemas import Row

COLUMNS = (
    "corpus estimator structure quantity n nats ci_low ci_high true_nats error tolerance seeds covered passed synthetic"
)
TRIAL_COLUMNS = ("corpus", "estimator", "feature", "n", "seed", "nats", "ci_low", "ci_high", "true_nats")
_COVERAGE = 0.85
_NULL_NATS = 1e-6


def _judged(row: Row, quantity: str, tolerance: float) -> Row:
    error = row["nats"] - row["true_nats"]
    return row | {"quantity": quantity, "error": error, "tolerance": tolerance, "passed": abs(error) <= tolerance}


def decoder_calibration(study: Study) -> list[Row]:
    """Entropies must be within 0.1 nats or 1%, and a planted I(S;P|N) within 5%.

    A null, and an effect beyond the text, must be within 0.05 nats; the latter also clear of zero.
    """
    rows = [
        _judged(row, f"H(S|{row['condition']})", max(0.1, 0.01 * row["true_nats"]))
        for row in entropy.compute(study)
        if not math.isnan(row["true_nats"])
    ]
    for row in information.compute(study):
        if row["given"] != "none" and row["feature"] not in CONTEXTS and not math.isnan(row["true_nats"]):
            planted = abs(row["true_nats"]) > _NULL_NATS
            quantity = f"I(S;{row['feature']}|{row['given']})"
            if planted and row["given"] == "length":
                rows.append(_judged(row, quantity, 0.05 * abs(row["true_nats"])))
            else:
                judged = _judged(row, quantity, 0.05)
                rows.append(judged | {"passed": judged["passed"] and (not planted or row["ci_low"] > 0)})
    return sorted(rows, key=lambda row: row["corpus"])


def trial_calibration(trials: Iterable[Mapping[str, str]]) -> list[Row]:
    """Means over the seeds. The bias must be within 0.05 nats or 10%, and from 4,000 sentences within 5%.

    17 intervals in 20 must cover the truth.
    """
    rows = []
    for (corpus, estimator, feature, n), own in groupby(trials, itemgetter(*TRIAL_COLUMNS[:4])):
        nats, low, high, truth = np.array([[float(row[name]) for name in TRIAL_COLUMNS[5:]] for row in own]).T
        means = dict(zip(TRIAL_COLUMNS[5:], map(float, np.mean([nats, low, high, truth], axis=1)), strict=True))
        is_large = int(n) >= 4000 and means["true_nats"] > _NULL_NATS
        tolerance = 0.05 * means["true_nats"] if is_large else max(0.05, 0.1 * means["true_nats"])
        row = _judged(means, f"I(S;{feature}|{LENGTH})", tolerance)
        row |= {"corpus": corpus, "estimator": estimator, "structure": "full", "n": int(n), "synthetic": True}
        row |= {"seeds": len(nats), "covered": int(((low <= truth) & (truth <= high)).sum())}
        rows.append(row | {"passed": row["passed"] and row["covered"] >= _COVERAGE * len(nats)})
    return rows
