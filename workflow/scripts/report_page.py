"""Write the report."""

from pathlib import Path

from prosyntax.provenance.job import run
from prosyntax.report.page import Contents, report_page


def main(files: Contents, page: Path) -> None:
    page.write_text(report_page(files), encoding="utf-8")


run(main)
