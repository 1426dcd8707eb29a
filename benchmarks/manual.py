"""Measured tables in the manual. Each stands between the comments `<!-- table NAME -->` and `<!-- end -->`."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

Grid = Sequence[Sequence[str]]
DOCS = Path(__file__).parent.parent / "docs"


def as_markdown(grid: Grid) -> str:
    """The first row is the header."""
    header, *rows = ("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in grid)
    return "\n".join([header, "|---" * len(grid[0]) + "|", *rows])


def write_table(name: str, grid: Grid, docs: Path = DOCS) -> None:
    place = re.compile(rf"(<!-- table {re.escape(name)} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    pages = {page: text for page in docs.glob("*.md") if place.search(text := page.read_text(encoding="utf-8"))}
    if not pages:
        raise SystemExit(f"No page of {docs} has a place for the table {name}.")
    for page, text in pages.items():
        page.write_text(place.sub(lambda found: f"{found[1]}\n{as_markdown(grid)}\n\n", text), encoding="utf-8")


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--docs", action="store_true", help="also write the table into the manual")


def show(name: str, grid: Grid, options: argparse.Namespace) -> None:
    print(as_markdown(grid), flush=True)
    if options.docs:
        write_table(name, grid)
