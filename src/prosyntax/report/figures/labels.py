"""The short phrases with which figures name a row."""

from textwrap import fill

from prosyntax.analysis.names import condition_name, control_name, estimator_name, given_name
from prosyntax.config.conditions import LENGTH
from prosyntax.report.cells import Cells, is_recovered

_LINE_CHARACTERS = 36


def with_minus(number: str) -> str:
    return number.replace("-", "\N{MINUS SIGN}")


def beyond(row: Cells) -> str:
    """A control is given along with the length, and a decoder's context holds it."""
    if short := {"none": "with length", LENGTH: "beyond length"}.get(given := row["given"]):
        return short
    return f"beyond {given_name(given)}" if is_recovered(row) else f"beyond length and {control_name(given)}"


def measure(row: Cells) -> str:
    return f"recovered by {estimator_name(row['estimator'])}" if is_recovered(row) else "information"


def known(condition: str) -> str:
    """What a decoder was given."""
    return fill(f"given {condition_name(condition)}", _LINE_CHARACTERS)
