"""Cross-validate one probe."""

from pathlib import Path

from prosyntax.files.tables import write_table
from prosyntax.mpm.probing.scoring import probe
from prosyntax.mpm.probing.settings import ProbeSchedule
from prosyntax.mpm.probing.tasks import Material
from prosyntax.provenance.job import run


def main(
    task: str,
    representation: str,
    vectors: Path,
    files: Material,
    width: int | None,
    schedule: ProbeSchedule,
    seed: int,
    answers: Path,
) -> None:
    write_table(probe(task, vectors, representation, files, width, schedule, seed), answers)


run(main)
