"""Memory and run time to ask a cluster for. Both grow with the input and double on each retry."""

from collections.abc import Callable
from typing import Any

_MINUTES_PER_WEEK = 7 * 24 * 60


def scaled(
    words: Callable[[Any], int], mb: tuple[float, float], minutes: tuple[float, float]
) -> dict[str, Callable[[Any, int], int]]:
    """`mb` and `minutes` are each a fixed part and a part per million words."""

    def amount(need: tuple[float, float], wildcards: Any, attempt: int) -> int:
        return round((need[0] + need[1] * words(wildcards) / 1e6) * 2.0 ** (attempt - 1))

    return {
        "mem_mb": lambda wildcards, attempt: amount(mb, wildcards, attempt),
        "runtime": lambda wildcards, attempt: min(amount(minutes, wildcards, attempt), _MINUTES_PER_WEEK),
    }


def training_needs(
    words: Callable[[Any], int], is_large: Callable[[Any], bool]
) -> dict[str, Callable[[Any, int], int]]:
    """Training a pretrained model takes far more of both than `compact` alone does."""
    small, large = scaled(words, (3000, 2000), (15, 15)), scaled(words, (12_000, 1000), (60, 400))

    def need(name: str) -> Callable[[Any, int], int]:
        return lambda wildcards, attempt: (large if is_large(wildcards) else small)[name](wildcards, attempt)

    return {name: need(name) for name in small}
