"""Questions to the records of the jobs that a run's tables rest on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from prosyntax.analysis.names import listed
from prosyntax.files import layout
from prosyntax.provenance.recording import Record


def _at(record: Record, path: str) -> Any:
    """None if it has no such entry, as the record of an earlier release may not."""
    found: Any = record
    for key in path.split("."):
        found = found.get(key) if isinstance(found, dict) else None
    return found


@dataclass(frozen=True)
class Jobs:
    """A `path` names an entry of a record, as `settings.seed` does."""

    records: list[Record]

    def __bool__(self) -> bool:
        return bool(self.records)

    def of(self, *scripts: str, **wildcards: str) -> "Jobs":
        """Those of any of the scripts, if some are named, that have these wildcards."""
        own = (r for r in self.records if wildcards.items() <= r["wildcards"].items())
        return Jobs([r for r in own if not scripts or r["script"] in scripts])

    def where(self, path: str, value: object) -> "Jobs":
        """Those whose entry is this value, or is a list that holds it."""
        entries = ((record, _at(record, path)) for record in self.records)
        return Jobs([r for r, entry in entries if (value in entry if isinstance(entry, list) else entry == value)])

    def values(self, path: str) -> list[str]:
        """Each once, with lists taken apart. Jobs differ if they ran before and after an upgrade, say."""
        entries = (_at(record, path) for record in self.records)
        found = (value for entry in entries for value in (entry if isinstance(entry, list) else [entry]))
        return sorted({str(value) for value in found if value is not None})

    def named(self, path: str) -> str:
        return listed(self.values(path) or ["(not recorded)"])

    def wildcard(self, name: str) -> list[str]:
        return self.values(f"wildcards.{name}")

    def models(self) -> list[Path]:
        """The inputs that were downloaded, or are the user's own."""
        files = {Path(file) for record in self.records for file in record["inputs"]}
        return sorted(file for file in files if not file.is_relative_to(layout.RESULTS))

    def model_names(self) -> str:
        """Without their folders. It is empty if there is none."""
        return listed(dict.fromkeys(file.name for file in self.models())) if self.models() else ""
