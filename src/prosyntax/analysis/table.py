"""A result table: its function, its columns, and what its cells mean."""

from collections.abc import Callable
from dataclasses import dataclass

from prosyntax.analysis.study import Study
from prosyntax.files.schemas import Row

MODEL = "corpus estimator structure"
CONTRAST = f"{MODEL} feature given"
POINTWISE = "pointwise information = surprisal(given) - surprisal(given, feature)"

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

    @property
    def name(self) -> str:
        return self.compute.__name__

    @property
    def columns(self) -> list[str]:
        return [*self.keys, *self.values, "converged", "synthetic", "note"]

    @property
    def formula(self) -> str:
        if "ci_low" not in self.values:
            return self.definition
        training = "" if self.optional else " plus that of training"
        return f"{self.definition}; the interval is t on the variance of a bootstrap over groups{training}"


def table(title: str, keys: str, values: str, definition: str, optional: bool = False) -> Callable[[Analysis], Table]:
    """Makes a function the table of its name. Spaces part the columns."""
    return lambda compute: Table(compute, title, keys.split(), values.split(), definition, optional)
