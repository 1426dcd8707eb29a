"""The findings in plain sentences, and the summary that ends a run."""

from collections.abc import Iterator

from prosyntax.config.conditions import CONTEXTS
from prosyntax.report.cells import (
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
    p_value,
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


def finding(row: Cells) -> str | None:
    """A sentence on a row of `information`, if it measures prosody against a control."""
    if row["given"] == "none" or row["feature"] in CONTEXTS or not row["ci_low"]:
        return None
    verb = "carries information" if float(row["ci_low"]) > 0 else "is not shown to carry information"
    structure = _STRUCTURES.get(row["structure"], row["structure"])
    return (
        f"Beyond {_BEYOND[row['given']]}, {row['feature']} {verb} about {structure}: "
        f"{flagged(row)} nats per sentence, 95% interval {interval(row)}."
    )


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
            yield f"{name}{f' ({corpora})' if corpora else ''} was {note}."


def _model_lines(entropy: list[Cells], information: list[Cells]) -> Iterator[str]:
    structures = [name for (name,) in grouped(entropy, "structure")]
    grid = [[f"Entropy, {entropy[0]['estimator']}", *(head for name in structures for head in (name, "(true)"))]]
    for (condition,), rows in grouped(entropy, "condition").items():
        grid.append([entropy_name(condition), *(cell for r in rows for cell in (flagged(r), fixed(r["true_nats"])))])
    yield from (*aligned(grid), "")
    grid = [[f"Information, {structures[0]}", "nats", "95% interval", "p", "(true)"]]
    grid += [
        [information_name(row), flagged(row), interval(row), p_value(row["p_cluster"]), fixed(row["true_nats"])]
        for row in information
        if row["structure"] == structures[0]
    ]
    yield from (*aligned(grid), "")


def summary(tables: Tables) -> str:
    lines = []
    information = grouped(tables["information"], "corpus", "estimator")
    for corpus in tables["corpus_statistics"]:
        lines += [wrapped(f"{corpus_title(corpus)}: {about_corpus(corpus)}"), ""]
        for key, entropy in grouped(tables["entropy"], "corpus", "estimator").items():
            if key[0] == corpus["corpus"]:
                lines += _model_lines(entropy, information.get(key, []))
        lines += [*map(wrapped, cautions(tables, corpus["corpus"])), ""]
    closing = (
        [
            f"Nats per sentence. {LEGEND}",
            "I(S;P) counts sentence length as prosody; I(S;P|N) does not. p is the clustered test.",
            *skipped(tables),
        ]
        if lines
        else []
    )
    closing.append("All tables and figures are in results/report.html.")
    return "\n".join([*lines, *prediction_lines(tables), *map(wrapped, closing), ""]).replace("\n\n\n", "\n\n")


def calibration_summary(rows: list[Cells]) -> str:
    grid = [["Synthetic corpus, quantity", "nats", "true", "error", "tolerance", "verdict"]]
    for row in rows:
        numbers = [fixed(row[name], 3) for name in ("nats", "true_nats", "error", "tolerance")]
        label = f"{row['corpus'].partition('.')[2]}, {row['structure']}, {row['quantity']}"
        grid.append([label, *numbers, "ok" if row["passed"] == "True" else "MISSED"])
    return "\n".join([*aligned(grid), ""])
