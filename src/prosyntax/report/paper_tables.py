"""The paper's Tables 1 to 4, each with the length-controlled figures beside its own."""

import re
from collections.abc import Callable
from pathlib import Path

from prosyntax.files.spreadsheets import write_csv
from prosyntax.report.cells import (
    LEGEND,
    Cells,
    Tables,
    corpus_title,
    entropy_name,
    fixed,
    flagged,
    grouped,
    information_name,
    interval,
    p_value,
    percent,
)

_MODEL = ("corpus", "estimator", "structure")
_LATEX = {c: rf"\{c}" for c in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "[": "{[}",
}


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


def _table3(tables: Tables) -> list[Cells]:
    lines = []
    for rows in grouped(tables["information"], *_MODEL, "feature").values():
        controlled = next((row for row in rows if row["given"] == "length"), None)
        for row in (row for row in rows if row is not controlled):
            beside = controlled if controlled and row["given"] == "none" else {}
            notes = [cells["note"] for cells in (row, beside) if cells and not cells["nats"]]
            lines.append(
                _model_cells(row)
                | {
                    "Quantity": information_name(row),
                    "I": flagged(row),
                    "95% interval": interval(row),
                    "U": percent(row["uncertainty_coefficient"]),
                    "p (Wilcoxon)": p_value(row["p_wilcoxon"]),
                    "Rank-biserial": fixed(row["rank_biserial"]),
                    "I given N": flagged(beside),
                    "95% interval given N": interval(beside),
                    "U given N": percent(beside.get("uncertainty_coefficient", "")),
                    "p given N (clustered)": p_value(beside.get("p_cluster", "")),
                    "Note": "; ".join(notes),
                }
            )
    return lines


def _table4(tables: Tables) -> list[Cells]:
    lines = []
    for (*_, feature, subset), rows in grouped(tables["disfluency"], *_MODEL, "feature", "subset").items():
        line = _model_cells(rows[0]) | {"Feature": feature, "Subset": subset}
        for row in (row for row in rows if row["nats"]):
            ending = " given N" if row["given"] == "length" else ""
            if row["matched_on"] == "length":
                ending += ", matched"
            line |= {f"I{ending}": flagged(row), f"U{ending}": percent(row["uncertainty_coefficient"])}
        lines.append(line | {"Note": "; ".join(dict.fromkeys(row["note"] for row in rows if not row["nats"]))})
    return lines


PAPER_TABLES: dict[str, tuple[str, Callable[[Tables], list[Cells]]]] = {
    "table1": ("Corpus statistics.", _table1),
    "table2": (f"Syntactic entropy in nats per sentence. {LEGEND}", _table2),
    "table3": (f"Information I in nats, and the uncertainty coefficient U. {LEGEND}", _table3),
    "table4": ("I(S;P) and I(S;P|N) by fluency, as found and with lengths matched. N: number of words.", _table4),
}


def _markdown(caption: str, grid: list[list[str]]) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"([\\`*_|<>\[\]])", r"\\\1", text)

    lines = ["| " + " | ".join(map(escaped, row)) + " |" for row in grid]
    return "\n".join([escaped(caption), "", lines[0], "|" + "---|" * len(grid[0]), *lines[1:], ""])


def _latex(caption: str, grid: list[list[str]]) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"(?<![\w.])-(?=\d)", "$-$", text.translate(str.maketrans(_LATEX)))

    head, *body = (" & ".join(map(escaped, row)) + r" \\" for row in grid)
    return "\n".join(
        [
            "% Needs the packages booktabs and adjustbox.",
            r"\begin{table*}\centering\begin{adjustbox}{max width=\textwidth, max totalheight=0.85\textheight}",
            rf"\begin{{tabular}}{{{'l' * len(grid[0])}}}",
            *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
            r"\end{tabular}\end{adjustbox}",
            rf"\caption{{{escaped(caption)}}}",
            "\\end{table*}\n",
        ]
    )


def write_paper_table(name: str, tables: Tables, csv: Path, md: Path, tex: Path) -> None:
    """Write one table in each form. Columns with nothing in them are dropped."""
    caption, build = PAPER_TABLES[name]
    rows = build(tables) or [{"Note": "skipped: no prosodic feature was run"}]
    columns = sorted(
        {c: None for row in rows for c, cell in row.items() if cell or c.endswith("given N")}, key=lambda c: c == "Note"
    )
    grid = [columns, *([row.get(column, "") for column in columns] for row in rows)]
    if any(cell.endswith("!") for row in grid for cell in row):
        caption += " A value marked ! rests on a model that had not converged."
    write_csv(rows, columns, csv)
    md.write_text(_markdown(caption, grid), encoding="utf-8")
    tex.write_text(_latex(caption, grid), encoding="utf-8")
