"""The list of what was left out, and the limit on how much may be."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from prosyntax.errors import InputError
from prosyntax.schemas import Row
from prosyntax.spreadsheets import write_csv

_BY_CHOICE = ("sample", "filter")


def reason_kind(reason: str) -> str:
    """A reason without the particulars that follow its colon."""
    return reason.partition(": ")[0]


def write_exclusions(excluded: Sequence[Row], n_kept: int, largest_share: float, path: Path, log: Path) -> None:
    """Write the list, or stop if too much was lost to faults. Filters and sampling do not count.

    A job that stops leaves no output, so the list then goes beside its log.
    """
    failures = [row for row in excluded if row["stage"] not in _BY_CHOICE]
    tried = len(failures) + n_kept
    too_many = len(failures) > largest_share * tried
    listing = log.with_name("excluded.csv") if too_many else path
    write_csv(excluded, ("id", "stage", "reason"), listing)
    if too_many:
        kinds = Counter(reason_kind(row["reason"]) for row in failures).most_common(3)
        raise InputError(
            f"{len(failures):,} of {tried:,} sentences are unusable, more than max_excluded_share "
            f"({largest_share:.0%}). Most often: {'; '.join(f'{kind} ({n:,})' for kind, n in kinds)}. "
            f"All are listed in {listing}."
        )
