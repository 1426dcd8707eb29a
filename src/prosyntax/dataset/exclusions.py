"""The list of what was left out, and the limit on how much may be."""

from collections.abc import Sequence
from pathlib import Path

from prosyntax.errors import InputError, require_few_faults
from prosyntax.files.schemas import Exclusion
from prosyntax.files.spreadsheets import write_csv

BY_CHOICE = ("sample", "filter", "interpolated")
_COLUMNS = ("id", "stage", "reason")


def write_exclusions(excluded: Sequence[Exclusion], n_kept: int, largest_share: float, path: Path, log: Path) -> None:
    """Write the list, or stop if too much was lost to faults. Filters, sampling and interpolated times do not count.

    A job that stops leaves no output, so the list then goes beside its log.
    """
    faults = [row["reason"] for row in excluded if row["stage"] not in BY_CHOICE]
    listing = log.with_name("excluded.csv")
    try:
        require_few_faults(
            faults, len(faults) + n_kept, largest_share, "sentences are unusable", f" All are listed in {listing}."
        )
    except InputError:
        write_csv(excluded, _COLUMNS, listing)
        raise
    write_csv(excluded, _COLUMNS, path)
