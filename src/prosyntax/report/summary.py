"""The summary that ends a run: the main table of each corpus, and the report's findings."""

import textwrap
from collections.abc import Iterator, Sequence

from prosyntax.report.cells import (
    ABOUT_DECODERS,
    LEGEND,
    Cells,
    aligned,
    entropy_name,
    fixed,
    flagged,
    grouped,
    interval,
    is_recovered,
    p_value,
    quantity,
    wrapped,
)
from prosyntax.report.findings.finding import Caveat, Section
from prosyntax.report.findings.sections import sections
from prosyntax.report.predictions import prediction_lines
from prosyntax.report.prose import joined, plain
from prosyntax.report.run import Run

_MARKS = {"!": "NOT CONVERGED: it rests on a model that had not.", "?": "NO FINDING: it failed its null."}


def _entropy_lines(entropy: Sequence[Cells]) -> Iterator[str]:
    structures = [name for (name,) in grouped(entropy, "structure")]
    grid = [[f"Entropy, {entropy[0]['estimator']}", *(head for name in structures for head in (name, "(true)"))]]
    for (condition,), rows in grouped(entropy, "condition").items():
        grid.append([entropy_name(condition), *(cell for r in rows for cell in (flagged(r), fixed(r["true_nats"])))])
    yield from (*aligned(grid), "")


def _information_lines(rows: Sequence[Cells]) -> Iterator[str]:
    """Of the first structure."""
    estimator, structure = rows[0]["estimator"], rows[0]["structure"]
    title = f"Recovered by {estimator}, {structure}" if is_recovered(rows[0]) else f"Information, {structure}"
    grid = [[title, "nats", "95% interval", "per word", "p", "(true)"]]
    for row in (row for row in rows if row["structure"] == structure):
        numbers = [flagged(row), interval(row), fixed(row["nats_per_word"], 3), p_value(row["p_cluster"])]
        grid.append([quantity(row), *numbers, fixed(row["true_nats"])])
    yield from (*aligned(grid), "")


def _table_lines(run: Run, corpus: str) -> Iterator[str]:
    information = run.rows("information", corpus=corpus)
    for rows in grouped((row for row in information if not is_recovered(row)), "estimator").values():
        yield from _information_lines(rows)
    for (estimator,), rows in grouped(run.rows("entropy", corpus=corpus), "estimator").items():
        yield from _entropy_lines(rows)
        if recovered := [row for row in information if row["estimator"] == estimator]:
            yield from _information_lines(recovered)


def _legend(run: Run) -> Iterator[str]:
    rows = [*run.rows("information"), *run.rows("entropy")]
    if rows:
        yield f"Tables are in nats per sentence. {LEGEND} p is the clustered test."
    if run.rows("entropy"):
        yield ABOUT_DECODERS
    yield from (f"{mark} {words}" for mark, words in _MARKS.items() if any(mark in flagged(row) for row in rows))


def _indented(text: str, first: str) -> str:
    return textwrap.fill(text, 100, initial_indent=first, subsequent_indent=" " * len(first))


def _caveat_line(caveat: Caveat, indent: str) -> str:
    return _indented(f"{caveat.topic.upper()}: {plain(caveat.text)}", indent)


def _finding_lines(section: Section) -> Iterator[str]:
    yield wrapped(f"{section.title}: {plain(section.about)}")
    yield from (_caveat_line(caveat, "  ") for caveat in section.caveats)
    for finding in section.findings:
        yield from ("", _indented(finding.claim, "  * "), _indented(plain(joined(finding.evidence)), "    "))
        yield from (_caveat_line(caveat, "    ") for caveat in finding.caveats)
    yield ""


def summary(run: Run) -> str:
    """The findings come last, since the end is what a terminal still shows."""
    found = sections(run)
    tables = [line for own in found if own.corpus for line in (own.title, "", *_table_lines(run, own.corpus))]
    return "\n".join(
        [
            *tables,
            *prediction_lines(run.tables),
            *map(wrapped, _legend(run)),
            "\nFINDINGS, with 95% intervals in brackets\n",
            *(line for section in found for line in _finding_lines(section)),
            "The same findings, with all tables and figures, are in results/report.html.\n",
        ]
    )


def calibration_summary(rows: list[Cells]) -> str:
    grid = [["Synthetic corpus, estimator, sentences", "nats", "true", "error", "tolerance", "covered", "verdict"]]
    for row in rows:
        numbers = [fixed(row[name], 3) for name in ("nats", "true_nats", "error", "tolerance")]
        label = f"{row['corpus'].partition('.')[2]}, {row['estimator']}, {int(row['n']):,}, {row['quantity']}"
        covered = f"{row['covered']} of {row['seeds']}" if row["seeds"] else ""
        grid.append([label, *numbers, covered, "ok" if row["passed"] == "True" else "MISSED"])
    return "\n".join([*aligned(grid), ""])
