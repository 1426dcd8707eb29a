"""How well events were predicted, and what the probes read off each representation."""

from collections.abc import Iterator

from prosyntax.analysis.names import capitalised, event_name, listed, metric_name, representation_name
from prosyntax.files.schemas import FROM_SPEECH, FROM_TEXT
from prosyntax.report.cells import grouped
from prosyntax.report.findings.finding import Caveat, Finding
from prosyntax.report.prose import amount, estimate, say, series
from prosyntax.report.run import Run, TableRow

_LOWER_IS_BETTER = ("ser",)


def _noted(rows: list[TableRow]) -> list[Caveat]:
    notes = dict.fromkeys((row["corpus"], note) for row in rows for note in row["note"].split("; ") if note)
    return [Caveat("Data", say("In {}, {}.", corpus, note)) for corpus, note in notes]


def _beats_guessing(row: TableRow) -> bool:
    return bool(row["ci_low"]) and float(row["ci_low"]) > float(row["majority_accuracy"])


def _events(corpus: str, rows: list[TableRow]) -> Finding:
    evidence = [
        say(
            "For {}, the accuracy is {}, where always guessing the commonest label gives {}.",
            event_name(event),
            series([say("{} from {}", estimate(row, "accuracy"), row["predictor"]) for row in own]),
            amount(own[0], "majority_accuracy"),
        )
        for (event,), own in grouped(rows, "event").items()
    ]
    if better := dict.fromkeys(event_name(row["event"]) for row in rows if _beats_guessing(row)):
        claim = f"For new speakers of {corpus}, {listed(better)} can be predicted better than by guessing."
    else:
        claim = f"For new speakers of {corpus}, no prosodic event is shown to be predicted better than by guessing."
    return Finding(claim, evidence, _noted(rows))


def _probes(probe: str, rows: list[TableRow]) -> Finding:
    evidence = []
    for (task, corpus, metric), own in grouped(rows, "task", "corpus", "metric").items():
        best = (min if metric in _LOWER_IS_BETTER else max)(own, key=lambda row: float(row["value"]))
        figures = (
            task,
            corpus,
            metric_name(metric),
            estimate(best, "value"),
            representation_name(best["representation"]),
        )
        evidence.append(say("For {} in {}, the best {} is {}, from {}.", *figures))
    claim = f"{capitalised(probe)} probes were scored on new speakers. No representation was tested against another."
    return Finding(claim, evidence, _noted(rows))


def prediction_findings(run: Run) -> Iterator[Finding]:
    learned = (row for row in run.rows("events") if row["predictor"] in (FROM_SPEECH, FROM_TEXT))
    yield from (_events(corpus, rows) for (corpus,), rows in grouped(learned, "corpus").items())
    scored = (row for row in run.rows("probes") if row["value"])
    yield from (_probes(probe, rows) for (probe,), rows in grouped(scored, "probe").items())
