"""A result table: its function, its columns, and what its cells mean."""

from collections.abc import Callable
from dataclasses import dataclass

from prosyntax.analysis.study import Study
from prosyntax.files.schemas import Row

MODEL = "corpus estimator structure"
CONTRAST = f"{MODEL} feature given"
POINTWISE = "pointwise information: for a decoder, what it recovered, surprisal(given) - surprisal(given, feature)"

Analysis = Callable[[Study], list[Row]]


@dataclass(frozen=True)
class Table:
    """`keys` name a row. An `optional` table scores predictions, and is made only if the design has its jobs."""

    compute: Analysis
    title: str
    keys: list[str]
    values: list[str]
    definition: str
    optional: bool
    since: int
    """The first format that has it."""

    @property
    def name(self) -> str:
        return self.compute.__name__

    @property
    def columns(self) -> list[str]:
        measures = ["measures"] if "given" in self.keys else []
        return [*self.keys, *self.values, *measures, "converged", "synthetic", "note"]

    def formula(self, version: int) -> str:
        if "ci_low" not in self.values:
            return self.definition
        method = "bootstrap" if self.optional or version == 1 else "jackknife"
        learning = "" if self.optional else " plus that of learning"
        return f"{self.definition}; the interval is t on the variance of a {method} over groups{learning}"


def table(
    title: str, keys: str, values: str, definition: str, optional: bool = False, since: int = 1
) -> Callable[[Analysis], Table]:
    """Makes a function the table of its name. Spaces part the columns."""
    return lambda compute: Table(compute, title, keys.split(), values.split(), definition, optional, since)
