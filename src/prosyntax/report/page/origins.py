"""What the page's panel shows of where a number came from: its files, their folds and the stages before them."""

from collections.abc import Mapping, Sequence

from prosyntax.config.conditions import LENGTH
from prosyntax.files.schemas import Row
from prosyntax.provenance.explain import by_stage, fold_results, sources_of, stage_details, stage_words
from prosyntax.provenance.meanings import Meaning
from prosyntax.provenance.private_paths import PrivatePaths
from prosyntax.provenance.recording import Record
from prosyntax.provenance.results import Results
from prosyntax.report.cells import Cells
from prosyntax.report.page.pool import Pool


class Origins:
    """Rows share origins, origins share files, files share stages, and stages share lines."""

    def __init__(self, results: Results) -> None:
        self.results = results
        self._origins, self._stages, self._lines = Pool(), Pool(), Pool()
        self._files: dict[str, list[int]] = {}
        self._described: dict[tuple[str, ...], int] = {}
        self._file_numbers, self._private = Pool(), PrivatePaths()

    def _stage(self, script: str, records: Sequence[Record]) -> int:
        """The page gets passed on, so it lists no recordings, and has no path that leads out of the project."""
        outputs = tuple(record["output"] for record in records)
        if outputs not in self._described:
            read = {file: sha256 for record in records for file, sha256 in record["inputs"].items()}
            raw = {file: sha256 for file, sha256 in read.items() if not self.results.record(file)}
            public = [{**record, "facts": record["facts"] | {"files": {}}} for record in records]
            details = stage_details(self._private.hidden_in(public), self._private.hidden_in(raw))
            lines = list(map(self._lines.number, details))
            self._described[outputs] = self._stages.number({"script": script, "lines": lines})
        return self._described[outputs]

    def file(self, file: str) -> int:
        if file not in self._files:
            self._files[file] = [self._stage(*stage) for stage in by_stage(self.results.chain([file])).items()]
        return self._file_numbers.number(file)

    def _folds(self, files: Sequence[str], given: str) -> list[list[float]]:
        """Each fold's number, size and mean. A decoder's information is the difference of its first two files."""
        first, *second = (fold_results(self.results, file, given)["folds"] for file in files[:2])
        less = [fold["nats"] for fold in second[0]] if second else [0] * len(first)
        return [[own["fold"], own["n"], own["nats"] - other] for own, other in zip(first, less, strict=True)]

    def of_row(self, row: Cells, sources: Sequence[str], meanings: Mapping[str, Meaning]) -> int:
        """For each basis of the row's numbers, its files."""
        own = [meaning for column, meaning in meanings.items() if row.get(column) != ""]
        files = {basis: sources_of(row, sources, basis) for basis in sorted({meaning.rests_on for meaning in own})}
        origin: Row = {basis: list(map(self.file, names)) for basis, names in files.items()}
        if any(meaning.by_fold for meaning in own):
            origin["folds"] = self._folds(files["estimate"], row.get("given") or LENGTH)
        return self._origins.number(origin)

    def stored(self) -> Row:
        return {
            "origins": self._origins.items,
            "files": [{"name": name, "stages": self._files[name]} for name in self._file_numbers.items],
            "stages": self._stages.items,
            "lines": self._lines.items,
            "scripts": list(stage_words().items()),
        }
