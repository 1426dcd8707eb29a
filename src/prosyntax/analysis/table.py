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
    """`keys` name a row. An `optional` table scores predictions, and needs the design's jobs of its name."""

    compute: Analysis
    title: str
    keys: list[str]
    values: list[str]
    definition: str
    optional: bool
    since: int
    """The first format that has it."""
    needs: str | None
    """The field of the design without which it is not made. Results from before that field lack the table."""
    learned: bool
    """Whether its numbers come from fitted models."""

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
        learning = " plus that of learning" if self.learned and not self.optional else ""
        return f"{self.definition}; the interval is t on the variance of a {method} over groups{learning}"


def table(
    title: str,
    keys: str,
    values: str,
    definition: str,
    optional: bool = False,
    since: int = 1,
    needs: str | None = None,
    learned: bool = True,
) -> Callable[[Analysis], Table]:
    """Makes a function the table of its name. Spaces part the columns."""

    def declared(compute: Analysis) -> Table:
        field = compute.__name__ if optional else needs
        return Table(compute, title, keys.split(), values.split(), definition, optional, since, field, learned)

    return declared
