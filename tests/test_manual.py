"""The manual's links, and the commands that write its tables."""

import re

import pytest
from manual import DOCS, write_table
from results_tables import PIVOTS

PAGES = [*DOCS.glob("*.md"), DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md"]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)" ]+)', page.read_text(encoding="utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_a_table_replaces_only_its_own_place(tmp_path):
    page = tmp_path / "page.md"
    text = "a\n<!-- table x -->\n<!-- end -->\nb\n<!-- table y -->\nother\n<!-- end -->\n"
    page.write_text(text)
    for cell in ("first", r"H(S|N) \1"):
        write_table("x", [["", "nats"], [cell, "1"]], tmp_path)
    table = "|  | nats |\n|---|---|\n| H(S\\|N) \\1 | 1 |"
    assert page.read_text() == text.replace("x -->\n", f"x -->\n\n{table}\n\n")
    with pytest.raises(SystemExit, match="place for the table z"):
        write_table("z", [["nats"]], tmp_path)


def test_a_table_of_results_needs_all_its_corpora_once():
    row = {"estimator": "reverse", "structure": "full", "feature": "pause", "given": "length", "n": "1000"}
    rows = [
        row | {"corpus": name, "nats": nats, "ci_low": "0.1", "ci_high": "3"}
        for name, nats in (("naija", "1"), ("rhapsodie", "2"))
    ]
    pivot = PIVOTS["treebanks"]
    grid = pivot.grid([*rows, rows[0] | {"estimator": "compact"}])
    assert [(label.split(",")[0], cell) for label, cell in grid[1:]] == [
        ("Rhapsodie", "2.00 [0.10, 3.00]"),
        ("Naija", "1.00 [0.10, 3.00]"),
    ]
    assert pivot.grid(rows[:1]) is None
    with pytest.raises(SystemExit, match="two of the folders"):
        pivot.grid(rows * 2)
