"""Runs on less of the training data, written as a suffix of the estimator: `compact@half`."""

SHARES = {"quarter": 0.25, "half": 0.5}
MATCHED = "matched"
"""As many training sentences as the run's smallest corpus has."""


def with_variant(estimator: str, variant: str) -> str:
    return f"{estimator}@{variant}" if variant else estimator


def split_variant(label: str) -> tuple[str, str]:
    estimator, _, variant = label.partition("@")
    return estimator, variant
