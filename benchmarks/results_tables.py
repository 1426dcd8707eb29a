"""Write the tables of docs/results.md from finished runs.

    python benchmarks/results_tables.py RESULTS [RESULTS ...]

A table is written if these results folders hold all of its corpora.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from manual import Grid, write_table
from measuring import command_line

from prosyntax.analysis.names import capitalised, event_name, feature_name, given_name, spaced
from prosyntax.files import layout
from prosyntax.files.spreadsheets import read_csv
from prosyntax.report.cells import Cells, fixed, flagged, interval

TITLES = {"naija": "Naija", "rhapsodie": "Rhapsodie", "ami": "AMI", "ljspeech": "LJSpeech", "libritts_mini": "LibriTTS"}
REVERSE = {"estimator": "reverse", "structure": "full"}


def estimate(row: Cells) -> str:
    return f"{flagged(row)} {interval(row)}".strip()


@dataclass(frozen=True)
class Pivot:
    """The rows of a result `table` that are of these `corpora` and have the `chosen` values."""

    table: str
    corpora: tuple[str, ...]
    chosen: Mapping[str, str]
    row: Callable[[Cells], str]
    column: Callable[[Cells], str]
    cell: Callable[[Cells], str] = estimate

    def grid(self, rows: list[Cells]) -> Grid | None:
        own = [r for name in self.corpora for r in rows if r["corpus"] == name and self.chosen.items() <= r.items()]
        if {row["corpus"] for row in own} != set(self.corpora):
            return None
        cells = {(self.row(row), self.column(row)): self.cell(row) for row in own}
        if len(cells) < len(own):
            raise SystemExit(f"Two rows of {self.table} fall in one cell. Is a corpus in two of the folders?")
        labels, columns = (list(dict.fromkeys(keys)) for keys in zip(*cells, strict=True))
        return [["", *columns], *([label, *(cells.get((label, c), "") for c in columns)] for label in labels)]


def _corpus_and_feature(row: Cells) -> str:
    return f"{TITLES[row['corpus']]}, {int(row['n']):,} sentences: {feature_name(row['feature'])}"


def _given(row: Cells) -> str:
    return f"Given {given_name(row['given'])}"


PIVOTS = {
    "treebanks": Pivot("information", ("rhapsodie", "naija"), REVERSE, _corpus_and_feature, _given),
    "planning": Pivot(
        "groups",
        ("rhapsodie",),
        REVERSE | {"by": "planning_type"},
        lambda row: f"{capitalised(feature_name(row['feature']))}, given {given_name(row['given'])}",
        lambda row: f"{capitalised(row['group'])}, {int(row['n']):,} sentences",
    ),
    "english": Pivot("information", ("ami", "ljspeech"), REVERSE, _corpus_and_feature, _given),
    "features": Pivot(
        "information", ("libritts_mini",), REVERSE, lambda row: capitalised(feature_name(row["feature"])), _given
    ),
    "events": Pivot(
        "events",
        ("libritts_mini",),
        {},
        lambda row: capitalised(event_name(row["event"])),
        lambda row: capitalised(spaced(row["predictor"])),
        lambda row: f"{fixed(row['accuracy'])}, {fixed(row['f1'])}",
    ),
}


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("results", type=Path, nargs="+")
    folders = parser.parse_args().results
    for name, pivot in PIVOTS.items():
        files = (layout.within(folder, layout.TABLE.format(table=pivot.table)) for folder in folders)
        if grid := pivot.grid([row for file in files if file.exists() for row in read_csv(file)]):
            write_table(name, grid)
        print(name, "is written" if grid else f"is left as it is; it needs {' and '.join(pivot.corpora)}")


if __name__ == "__main__":
    main()
