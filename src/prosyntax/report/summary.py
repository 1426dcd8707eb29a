"""The findings in plain sentences, and the summary that ends a run."""

from collections.abc import Iterator

from prosyntax.analysis.information import NULL
from prosyntax.config.conditions import CONTEXTS
from prosyntax.files.schemas import SPEAKER
from prosyntax.report.cells import (
    ABOUT_DECODERS,
    LEGEND,
    Cells,
    Tables,
    aligned,
    corpus_title,
    entropy_name,
    fixed,
    flagged,
    grouped,
    information_name,
    interval,
    is_recovered,
    p_value,
    quantity,
    wrapped,
)
from prosyntax.report.predictions import prediction_lines

_GROUPINGS = {
    "speaker": "Folds and intervals are grouped by speaker.",
    "recording": "The speakers are too few or too unequal to group by. Folds and intervals are grouped by recording, "
    "so the figures do not carry over to other speakers.",
    "block": "The speakers are too few or too unequal to group by, and the recordings too few or too short. Folds and "
    "intervals use contiguous blocks of sentences, so the figures do not carry over to other speakers.",
    "speaker and text": "The speakers read a script. No model has met the text or the speaker that it scores, and "
    "intervals are clustered by both.",
    "text": "The speakers read a script, and are too few or too unequal to group by. Folds and intervals are grouped "
    "by text, so the figures do not carry over to other speakers.",
    "fold": "The import names no speakers, so intervals rest on the differences between its folds.",
}
_STRUCTURES = {"full": "the full parse", "brackets": "the bracketing", "boundaries": "phrase boundaries", "pos": "tags"}
_BEYOND = {
    "length": "sentence length",
    "word": "sentence length and which word it is",
    "punctuation": "sentence length and the punctuation beside the word",
    "lexical": "each word's usual duration and syllable count",
    "text": "the words",
    "punctuated_text": "the punctuated text",
}


def about_corpus(row: Cells) -> str:
    """From a row of corpus_statistics."""
    synthetic = "SYNTHETIC DATA, generated from a grammar; these figures say nothing about speech. "
    kept = f"{int(row['sentences']):,} sentences kept, {int(row['left_out']):,} left out. "
    note = f" Note: {row['note']}." if row["note"] else ""
    return (synthetic if row["synthetic"] == "True" else "") + kept + _GROUPINGS[row["grouping"]] + note


def _finding(row: Cells) -> str:
    beyond = _BEYOND.get(row["given"], f"sentence length and {row['given']}")
    structure, amount = _STRUCTURES.get(row["structure"], row["structure"]), f"{flagged(row)} nats per sentence"
    if is_recovered(row):
        return (
            f"Beyond {beyond}, {row['estimator']} recovered {amount} about {structure} from {row['feature']}, with "
            f"this much data. The 95% interval on what it recovered is {interval(row)}."
        )
    verb = "carries information" if float(row["ci_low"]) > 0 else "is not shown to carry information"
    return f"Beyond {beyond}, {row['feature']} {verb} about {structure}: {amount}, 95% interval {interval(row)}."


def findings(rows: list[Cells]) -> list[str]:
    """Sentences on one structure's rows of `information`. A decoder speaks only where no other estimator does."""
    measured = {(row["feature"], row["given"]) for row in rows if not is_recovered(row)}
    return [
        _finding(row)
        for row in rows
        if row["ci_low"] and row["given"] != "none" and row["feature"] not in CONTEXTS and NULL not in row["note"]
        if not (is_recovered(row) and (row["feature"], row["given"]) in measured)
    ]


def cautions(tables: Tables, corpus: str) -> Iterator[str]:
    """The notes on a corpus's main figures, each once."""
    rows = [row for row in tables["information"] if row["corpus"] == corpus and row["note"]]
    for (note,), noted in grouped(rows, "note").items():
        yield f"{', '.join(dict.fromkeys(map(information_name, noted)))}: {note}."


def skipped(tables: Tables) -> Iterator[str]:
    for name, rows in tables.items() if tables["corpus_statistics"] else ():
        empty = [row for row in rows if row["note"].startswith("skipped") and name != "information"]
        for (note,), noted in grouped(empty, "note").items():
            corpora = ", ".join(dict.fromkeys(row["corpus"] for row in noted))
            part = "Part of " if any(not row["note"].startswith("skipped") for row in rows) else ""
            yield f"{part}{name}{f' ({corpora})' if corpora else ''} was {note}."


def _entropy_lines(entropy: list[Cells]) -> Iterator[str]:
    structures = [name for (name,) in grouped(entropy, "structure")]
    grid = [[f"Entropy, {entropy[0]['estimator']}", *(head for name in structures for head in (name, "(true)"))]]
    for (condition,), rows in grouped(entropy, "condition").items():
        grid.append([entropy_name(condition), *(cell for r in rows for cell in (flagged(r), fixed(r["true_nats"])))])
    yield from (*aligned(grid), "")


def _information_lines(rows: list[Cells]) -> Iterator[str]:
    """Of the first structure."""
    estimator, structure = rows[0]["estimator"], rows[0]["structure"]
    title = f"Recovered by {estimator}, {structure}" if is_recovered(rows[0]) else f"Information, {structure}"
    grid = [[title, "nats", "95% interval", "per word", "p", "(true)"]]
    for row in (row for row in rows if row["structure"] == structure):
        numbers = [flagged(row), interval(row), fixed(row["nats_per_word"], 3), p_value(row["p_cluster"])]
        grid.append([quantity(row), *numbers, fixed(row["true_nats"])])
    yield from (*aligned(grid), "")


def _group_lines(rows: list[Cells]) -> Iterator[str]:
    """Of the first structure, without each speaker's own."""
    for (by,), own in grouped((row for row in rows if row["by"] != SPEAKER and row["nats"]), "by").items():
        grid = [[f"By {by}, {own[0]['structure']}", "group", "sentences", "nats", "95% interval"]]
        grid += [
            [quantity(r), r["group"], r["n"], flagged(r), interval(r)]
            for r in own
            if r["structure"] == own[0]["structure"]
        ]
        yield from (*aligned(grid), "")


def summary(tables: Tables) -> str:
    lines = []
    for corpus in tables["corpus_statistics"]:
        lines += [wrapped(f"{corpus_title(corpus)}: {about_corpus(corpus)}"), ""]
        information, entropy, groups = (
            [row for row in tables[name] if row["corpus"] == corpus["corpus"]]
            for name in ("information", "entropy", "groups")
        )
        for rows in grouped((row for row in information if not is_recovered(row)), "estimator").values():
            lines += _information_lines(rows)
        lines += _group_lines(groups)
        for (estimator,), rows in grouped(entropy, "estimator").items():
            lines += _entropy_lines(rows)
            if recovered := [row for row in information if row["estimator"] == estimator]:
                lines += _information_lines(recovered)
        lines += [*map(wrapped, cautions(tables, corpus["corpus"])), ""]
    closing = (
        [
            f"Nats per sentence. {LEGEND} p is the clustered test.",
            *([ABOUT_DECODERS] if tables["entropy"] else []),
            *skipped(tables),
        ]
        if lines
        else []
    )
    closing.append("All tables and figures are in results/report.html.")
    return "\n".join([*lines, *prediction_lines(tables), *map(wrapped, closing), ""]).replace("\n\n\n", "\n\n")


def calibration_summary(rows: list[Cells]) -> str:
    grid = [["Synthetic corpus, estimator, sentences", "nats", "true", "error", "tolerance", "covered", "verdict"]]
    for row in rows:
        numbers = [fixed(row[name], 3) for name in ("nats", "true_nats", "error", "tolerance")]
        label = f"{row['corpus'].partition('.')[2]}, {row['estimator']}, {int(row['n']):,}, {row['quantity']}"
        covered = f"{row['covered']} of {row['seeds']}" if row["seeds"] else ""
        grid.append([label, *numbers, covered, "ok" if row["passed"] == "True" else "MISSED"])
    return "\n".join([*aligned(grid), ""])
