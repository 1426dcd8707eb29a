"""What each number of a result table means, in words. meanings.yaml has the words."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Literal

import yaml
from pydantic import Field

from prosyntax.analysis import names
from prosyntax.analysis.models import RECOVERED
from prosyntax.config.base import Settings

PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
"""A column, and perhaps the kind of name that its cell holds."""
NAMERS: dict[str, Callable[[str], str]] = {
    "feature": names.feature_name,
    "given": names.given_name,
    "condition": names.condition_name,
    "structure": names.structure_name,
    "estimator": names.estimator_name,
    "event": names.event_name,
    "stage": names.stage_name,
    "representation": names.representation_name,
    "metric": names.metric_name,
    "against": names.covariate_name,
    "by": names.spaced,
}
"""The columns whose cells are codes."""
_PHRASE = re.compile(r"<(\w+)>")

Basis = Literal["estimate", "baseline", "truth", "words", "citation"]


class Meaning(Settings):
    """meanings.yaml explains the fields."""

    label: str
    says: str
    how: str = ""
    formula: str = ""
    rests_on: Basis = "estimate"
    by_fold: bool = False


class _Case(Settings):
    cells: dict[str, str]
    phrases: dict[str, str]


class _Words(Settings):
    about: str = ""
    phrases: dict[str, str] = Field(default_factory=dict)
    when: list[_Case] = Field(default_factory=list)
    columns: dict[str, Meaning] = Field(default_factory=dict)


class _AllWords(_Words):
    tables: dict[str, _Words]


@cache
def _words() -> _AllWords:
    return _AllWords.checked(yaml.load(Path(__file__).with_name("meanings.yaml").read_bytes(), yaml.CSafeLoader))


def about_table(table: str) -> str:
    return _words().tables.get(table, _Words()).about


def _expanded(text: str, phrases: Mapping[str, str]) -> str:
    return _PHRASE.sub(lambda found: _expanded(phrases[found[1]], phrases), text)


@cache
def _meanings(table: str, cases: tuple[bool, ...]) -> dict[str, Meaning]:
    shared, own = _words(), _words().tables[table]
    phrases: dict[str, str] = {}
    holds = iter(cases)
    for words in (shared, own):
        phrases |= words.phrases
        for case in words.when:
            phrases |= case.phrases if next(holds) else {}
    return {
        column: meaning.model_copy(
            update={part: _expanded(getattr(meaning, part), phrases) for part in ("says", "how", "formula")}
        )
        for column, meaning in (shared.columns | own.columns).items()
    }


def meanings_of(table: str, row: Mapping[str, str], version: int) -> dict[str, Meaning]:
    """By column, with their placeholders. A table that meanings.yaml lacks has none."""
    if table not in _words().tables:
        return {}
    # Format 1 had only decoders.
    cells = {"format": str(version), "measures": RECOVERED if version == 1 else "", **row}
    cases = (*_words().when, *_words().tables[table].when)
    return _meanings(table, tuple(case.cells.items() <= cells.items() for case in cases))


def filled(text: str, row: Mapping[str, str]) -> str:
    """With the row's cells in its placeholders. The report's script does the same."""

    def cell(found: re.Match[str]) -> str:
        value, kind = row[found[1]], found[2] or found[1]
        if kind in NAMERS:
            return NAMERS[kind](value)
        return f"{float(value):.4g}" if re.fullmatch(r"-?\d+\.\d{5,}(e-\d+)?", value) else value

    return PLACEHOLDER.sub(cell, text)
