"""Estimates on generated corpora, judged against their exact values."""

import math

from prosyntax.analysis.information import entropy, information
from prosyntax.analysis.study import Study
from prosyntax.config.conditions import CONTEXTS
from prosyntax.files.schemas import Row

COLUMNS = "corpus structure quantity n nats ci_low ci_high true_nats error tolerance passed synthetic"
_NULL_NATS = 1e-6


def _judged(row: Row, quantity: str, tolerance: float) -> Row:
    error = row["nats"] - row["true_nats"]
    return row | {"quantity": quantity, "error": error, "tolerance": tolerance, "passed": abs(error) <= tolerance}


def calibration(study: Study) -> list[Row]:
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
