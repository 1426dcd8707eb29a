"""Write the report."""

from pathlib import Path

from prosyntax.provenance.job import run
from prosyntax.report.methods.text import Origins
from prosyntax.report.page.assembly import Contents, report_page
from prosyntax.report.run import Run


def main(finished: Run, files: Contents, origins: Origins, page: Path) -> None:
    page.write_text(report_page(finished, files, origins), encoding="utf-8")


run(main)
