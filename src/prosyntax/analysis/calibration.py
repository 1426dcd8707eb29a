"""Estimates on generated corpora, judged against their exact values."""

import math

from prosyntax.analysis.information import entropy, information
from prosyntax.analysis.study import Study
from prosyntax.conditions import CONTEXTS
from prosyntax.tables import Row

COLUMNS = "corpus structure quantity n nats ci_low ci_high true_nats error tolerance passed synthetic"
_NULL_NATS = 1e-6


def _judged(row: Row, quantity: str, tolerance: float) -> Row:
    error = row["nats"] - row["true_nats"]
    return row | {"quantity": quantity, "error": error, "tolerance": tolerance, "passed": abs(error) <= tolerance}


def calibration(study: Study) -> list[Row]:
    """Entropies must be within 0.1 nats or 1%, planted effects within 5%, and nulls within 0.05 nats."""
    rows = [
        _judged(row, f"H(S|{row['condition']})", max(0.1, 0.01 * row["true_nats"]))
        for row in entropy(study)
        if not math.isnan(row["true_nats"])
    ]
    for row in information(study):
        if row["given"] != "none" and row["feature"] not in CONTEXTS and not math.isnan(row["true_nats"]):
            tolerance = 0.05 * abs(row["true_nats"]) if abs(row["true_nats"]) > _NULL_NATS else 0.05
            rows.append(_judged(row, f"I(S;{row['feature']}|{row['given']})", tolerance))
    return sorted(rows, key=lambda row: row["corpus"])
