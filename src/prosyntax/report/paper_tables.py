"""The paper's Tables 1 to 4, each with the length-controlled figures beside its own."""

from collections.abc import Callable
from pathlib import Path

from prosyntax.files.spreadsheets import write_csv
from prosyntax.report.cells import (
    ABOUT_DECODERS,
    LEGEND,
    Cells,
    Tables,
    corpus_title,
    entropy_name,
    fixed,
    flagged,
    grouped,
    interval,
    is_recovered,
    p_value,
    percent,
    quantity,
)
from prosyntax.report.escaping import in_latex, in_markdown

_MODEL = ("corpus", "estimator", "structure")


def _model_cells(row: Cells) -> Cells:
    return {"Corpus": corpus_title(row), "Estimator": row["estimator"], "Structure": row["structure"]}


def _table1(tables: Tables) -> list[Cells]:
    return [
        {
            "Corpus": corpus_title(row),
            "Style": row["style"],
            "Sentences": row["sentences"],
            "Speakers": row["speakers"],
            "Words per sentence": fixed(row["words"], 1),
            "Tokens per full parse": fixed(row["full_tokens"], 1),
            "Tokens per brackets": fixed(row["brackets_tokens"], 1),
            "Note": row["note"],
        }
        for row in tables["corpus_statistics"]
    ]


def _table2(tables: Tables) -> list[Cells]:
    return [
        _model_cells(rows[0]) | {entropy_name(row["condition"]): flagged(row) for row in rows}
        for rows in grouped(tables["entropy"], *_MODEL).values()
    ]


def _information(row: Cells) -> Cells:
    return {"I given N": flagged(row), "95% interval of I": interval(row), "p of I": p_value(row.get("p_cluster", ""))}


def _table3(tables: Tables) -> list[Cells]:
    """The information stands beside what each decoder recovered of it, and has lines of its own for the controls."""
    measured = [row for row in tables["information"] if not is_recovered(row)]
    direct = grouped(measured, "corpus", "structure", "feature", "given")
    lines, shown = [], []
    for (corpus, _, structure, feature), rows in grouped(
        filter(is_recovered, tables["information"]), *_MODEL, "feature"
    ).items():
        controlled = next((row for row in rows if row["given"] == "length"), None)
        for row in (row for row in rows if row is not controlled):
            beside = controlled if controlled and row["given"] == "none" else {}
            notes = [cells["note"] for cells in (row, beside) if cells and (not cells["nats"] or "?" in flagged(cells))]
            own = direct.get((corpus, structure, feature, "length"), []) if beside else []
            shown += own
            lines.append(
                _model_cells(row)
                | {
                    "Quantity": quantity(row),
                    "Recovered": flagged(row),
                    "95% interval of recovered": interval(row),
                    "U": percent(row["uncertainty_coefficient"]),
                    "p (Wilcoxon)": p_value(row["p_wilcoxon"]),
                    "Rank-biserial": fixed(row["rank_biserial"]),
                    "Recovered given N": flagged(beside),
                    "95% interval of recovered given N": interval(beside),
                    "U given N": percent(beside.get("uncertainty_coefficient", "")),
                    **(_information(own[0]) if own else {}),
                    "Note": "; ".join(notes),
                }
            )
    return lines + [
        _model_cells(row) | {"Quantity": quantity(row)} | _information(row) for row in measured if row not in shown
    ]


def _table4(tables: Tables) -> list[Cells]:
    lines = []
    for (*_, feature, subset), rows in grouped(tables["disfluency"], *_MODEL, "feature", "subset").items():
        line = _model_cells(rows[0]) | {"Feature": feature, "Subset": subset}
        for row in (row for row in rows if row["nats"] and row["given"] in ("none", "length")):
            ending = " given N" if row["given"] == "length" else ""
            if row["matched_on"] == "length":
                ending += ", matched"
            name = "Recovered" if is_recovered(row) else "I"
            line |= {f"{name}{ending}": flagged(row), f"U{ending}": percent(row["uncertainty_coefficient"])}
        lines.append(line | {"Note": "; ".join(dict.fromkeys(row["note"] for row in rows if not row["nats"]))})
    return lines


PAPER_TABLES: dict[str, tuple[str, Callable[[Tables], list[Cells]]]] = {
    "table1": ("Corpus statistics.", _table1),
    "table2": (f"Syntactic entropy in nats per sentence. {LEGEND}", _table2),
    "table3": (
        f"What each decoder recovered, in nats and as the uncertainty coefficient U. I is the information, by the "
        f"estimator reverse. {ABOUT_DECODERS} {LEGEND}",
        _table3,
    ),
    "table4": (
        f"The information I, and what decoders recovered, by fluency: as found and with lengths matched. N: number of "
        f"words. {ABOUT_DECODERS}",
        _table4,
    ),
}


def _markdown(caption: str, grid: list[list[str]]) -> str:
    lines = ["| " + " | ".join(map(in_markdown, row)) + " |" for row in grid]
    return "\n".join([in_markdown(caption), "", lines[0], "|" + "---|" * len(grid[0]), *lines[1:], ""])


def _latex(caption: str, grid: list[list[str]]) -> str:
    head, *body = (" & ".join(map(in_latex, row)) + r" \\" for row in grid)
    return "\n".join(
        [
            "% Needs the packages booktabs and adjustbox.",
            r"\begin{table*}\centering\begin{adjustbox}{max width=\textwidth, max totalheight=0.85\textheight}",
            rf"\begin{{tabular}}{{{'l' * len(grid[0])}}}",
            *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
            r"\end{tabular}\end{adjustbox}",
            rf"\caption{{{in_latex(caption)}}}",
            "\\end{table*}\n",
        ]
    )


def write_paper_table(name: str, tables: Tables, csv: Path, md: Path, tex: Path) -> None:
    """Write one table in each form. Columns with nothing in them are dropped."""
    caption, build = PAPER_TABLES[name]
    rows = build(tables) or [{"Note": "skipped: the run has no such estimates"}]
    columns = sorted(
        {c: None for row in rows for c, cell in row.items() if cell or c.endswith("given N")}, key=lambda c: c == "Note"
    )
    grid = [columns, *([row.get(column, "") for column in columns] for row in rows)]
    if any(cell.endswith("!") for row in grid for cell in row):
        caption += " A value marked ! rests on a model that had not converged."
    if any("?" in cell for row in grid for cell in row):
        caption += " A value marked ? failed its null, and is no finding."
    write_csv(rows, columns, csv)
    md.write_text(_markdown(caption, grid), encoding="utf-8")
    tex.write_text(_latex(caption, grid), encoding="utf-8")
