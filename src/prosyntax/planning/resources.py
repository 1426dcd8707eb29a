"""Memory and run time to ask a cluster for. Both grow with the input and double on each retry."""

from collections.abc import Callable
from typing import Any

_MINUTES_PER_WEEK = 7 * 24 * 60


Need = tuple[float, float]
"""A fixed part, and a part per million words."""


def scaled(words: Callable[[Any], int], mb: Need, minutes: Need) -> dict[str, Callable[[Any, int], int]]:
    def amount(need: Need, wildcards: Any, attempt: int) -> int:
        return round((need[0] + need[1] * words(wildcards) / 1e6) * 2.0 ** (attempt - 1))

    return {
        "mem_mb": lambda wildcards, attempt: amount(mb, wildcards, attempt),
        "runtime": lambda wildcards, attempt: min(amount(minutes, wildcards, attempt), _MINUTES_PER_WEEK),
    }


def training_needs(words: Callable[[Any], int], trains_encoder: Callable[[Any], Any]) -> dict[str, Callable[..., int]]:
    """Training a pretrained model takes far more of both than a small network does."""
    small, large = scaled(words, (3000, 2000), (15, 15)), scaled(words, (12_000, 1000), (60, 400))

    def need(name: str) -> Callable[[Any, int], int]:
        return lambda wildcards, attempt: (large if trains_encoder(wildcards) else small)[name](wildcards, attempt)

    return {name: need(name) for name in small}
