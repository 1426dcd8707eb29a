"""The tables of events and of probes, as lines of text."""

from collections.abc import Iterable, Iterator, Sequence

from prosyntax.report.cells import Cells, Tables, aligned, fixed, grouped, interval, wrapped


def _notes(rows: Iterable[Cells]) -> Iterator[str]:
    notes = dict.fromkeys((row["corpus"], note) for row in rows for note in row["note"].split("; ") if note)
    return (wrapped(f"{corpus}: {note}.") for corpus, note in notes)


def _events(rows: Sequence[Cells]) -> Iterator[str]:
    for (corpus,), own in grouped(rows, "corpus").items():
        grid = [[f"Events in {corpus}, held-out speakers", "accuracy", "95% interval", "majority", "F1"]]
        grid += [
            [
                f"{event} from {r['predictor']}",
                fixed(r["accuracy"]),
                interval(r),
                fixed(r["majority_accuracy"]),
                fixed(r["f1"]),
            ]
            for (event,), predictors in grouped(own, "event").items()
            for r in predictors
        ]
        yield from (*aligned(grid), *_notes(own), "")


def _probe_cell(row: Cells) -> str:
    digits = 1 if row["metric"] == "ser" else 2
    return fixed(row["value"], digits) + (f" ({fixed(row['published'], digits)})" if row["published"] else "")


def _probes(rows: Sequence[Cells]) -> Iterator[str]:
    for (probe,), own in grouped(rows, "probe").items():
        columns = list(grouped(own, "task", "metric"))
        grid = [[f"{probe.capitalize()} probe", *(task for task, _ in columns)], ["", *(name for _, name in columns)]]
        grid += [[name, *map(_probe_cell, cells)] for (name,), cells in grouped(own, "representation").items()]
        yield from (*aligned(grid), "")
    corpora = ", ".join(f"{task} on {corpus}" for task, corpus in grouped(rows, "task", "corpus"))
    yield wrapped(f"Probed here: {corpora}. In brackets: the paper's figures, on TIMIT, BURNC and RAVDESS.")
    yield from (*_notes(rows), "")


def prediction_lines(tables: Tables) -> Iterator[str]:
    yield from _events(tables.get("events", []))
    if "probes" in tables:
        yield from _probes(tables["probes"])
