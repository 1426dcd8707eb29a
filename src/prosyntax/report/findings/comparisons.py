"""Differences between features, groups and corpora. Only an adjusted test is called a difference."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from prosyntax.analysis.models import INFORMATION
from prosyntax.analysis.names import capitalised, control_name, estimator_name, feature_name, given_name, listed, spaced
from prosyntax.config.conditions import LENGTH, WORD
from prosyntax.config.limits import FEWEST_SPEAKERS
from prosyntax.files.schemas import SPEAKER
from prosyntax.report.cells import as_written, grouped, is_recovered
from prosyntax.report.findings.features import main_structure
from prosyntax.report.findings.finding import Caveat, Finding, Sign, is_prosody, sign_of
from prosyntax.report.prose import Prose, amount, estimate, gap, joined, p_of, say, series
from prosyntax.report.run import Run, TableRow

_LEVEL = 0.05
_MOST_LISTED = 6
_NEAREST = (
    "At equal sentence lengths, the nearest to a difference is that {}. Among so many comparisons that may be chance, "
    "but it does not show that they are equal."
)
_CONFOUNDED = Caveat(
    "Other differences",
    say("Corpora also differ in their speakers, transcripts, word times and trees. Any of these may be the cause."),
)


def _differs(row: TableRow) -> bool:
    return bool(row["p_adjusted"]) and float(row["p_adjusted"]) < _LEVEL


def _main_rows(rows: list[TableRow]) -> list[TableRow]:
    """Of the fullest structure, and without noise. A comparison of features names them as its two sides."""
    structure = main_structure(rows) if rows else None
    return [
        row
        for row in rows
        if row["structure"] == structure
        and all(map(is_prosody, [row["feature"]] if row["feature"] else [row["first"], row["second"]]))
    ]


def _higher_first(row: TableRow) -> tuple[str, str]:
    return (row["first"], row["second"]) if float(row["difference"]) >= 0 else (row["second"], row["first"])


def _difference(row: TableRow, name: Callable[[str], str] = as_written) -> Prose:
    higher, lower = map(name, _higher_first(row))
    return say("{} lies {} nats above {} (adjusted {})", higher, gap(row), lower, p_of(row, "p_adjusted"))


def feature_comparison(run: Run, corpus: str) -> Iterator[Finding]:
    """The two that tell most, beyond length and beyond the word."""
    tested = [row for row in _main_rows(run.rows("contrasts", corpus=corpus, feature="")) if row["p_adjusted"]]
    best = {
        given: max(rows, key=lambda row: float(row["first_nats"]) + float(row["second_nats"]))
        for (given,), rows in grouped(tested, "given").items()
        if given in (LENGTH, WORD)
    }
    if not best or run.account(corpus).get("too_few"):
        return
    controls, evidence = defaultdict(list), []
    for given, row in best.items():
        more, less = map(feature_name, _higher_first(row))
        verdict = f"{more} tells more than {less}" if _differs(row) else f"{more} and {less} are not shown to differ"
        controls[verdict].append(f"beyond {control_name(given)}")
        evidence.append(say("Beyond {}, {}.", control_name(given), _difference(row, feature_name)))
    claims = (f"{capitalised(verdict)}, {listed(beyond)}." for verdict, beyond in controls.items())
    yield Finding(" ".join(claims), [joined(evidence)])


def _tests(tested: list[TableRow]) -> list[Prose]:
    """The clearest differences or, if there is none, the nearest to one."""
    clearest = sorted(tested, key=lambda row: (float(row["p_adjusted"]), float(row["p_cluster"])))
    found = list(filter(_differs, clearest))
    sentences = [
        say("for {} beyond {}, {}", feature_name(row["feature"]), control_name(row["given"]), _difference(row))
        for row in found[:_MOST_LISTED] or clearest[:1]
    ]
    if not found:
        return [say(_NEAREST, one) for one in sentences]
    more = " The table of differences has more." if len(found) > _MOST_LISTED else ""
    return [say("At equal sentence lengths, {}.{}", joined(sentences, "; "), more)]


def _group_values(rows: list[TableRow]) -> Iterator[Prose]:
    """Of many groups, the lowest and the highest."""
    for (feature,), own in grouped((row for row in rows if row["given"] == LENGTH), "feature").items():
        ranked = sorted(own, key=lambda row: float(row["nats"]))
        values = [say("{} for {}", estimate(row), as_written(row["group"])) for row in ranked]
        amounts = series(values) if len(own) <= _MOST_LISTED else say("from {} to {}", values[0], values[-1])
        yield say("Beyond length, {} tells {}.", feature_name(feature), amounts)


def _few_speakers(rows: list[TableRow]) -> Iterator[Caveat]:
    if few := list(dict.fromkeys(as_written(row["group"]) for row in rows if int(row["speakers"]) < FEWEST_SPEAKERS)):
        names = listed(few) if len(few) <= _MOST_LISTED else "many of the groups"
        yield Caveat("Few speakers", say("In {}, the speakers are too few to test, or to stand for others.", names))


def group_findings(run: Run, corpus: str) -> Iterator[Finding]:
    contrasts = _main_rows(run.rows("contrasts", corpus=corpus))
    for (by,), rows in grouped(_main_rows(run.rows("groups", corpus=corpus)), "by").items():
        if by == SPEAKER:
            continue
        tested = [row for row in contrasts if row["by"] == by and row["feature"] and row["p_adjusted"]]
        if features := dict.fromkeys(feature_name(row["feature"]) for row in tested if _differs(row)):
            claim = f"What {listed(features)} {'tell' if len(features) > 1 else 'tells'} differs by {spaced(by)}."
        else:
            claim = f"No difference by {spaced(by)} {'is shown' if tested else 'could be tested'}."
        yield Finding(claim, [joined(_group_values(rows)), *_tests(tested)], list(_few_speakers(rows)))


def _synthetic(row: TableRow) -> list[Caveat]:
    caveat = Caveat("Synthetic data", say("One side or both were generated, so this says nothing about speech."))
    return [caveat] if row["synthetic"] == "True" else []


def _pair_finding(first: str, second: str, tested: list[TableRow]) -> Finding:
    higher = grouped(({"side": _higher_first(row)[0]} | row for row in tested if _differs(row)), "side")
    claims = [
        f"in {side}, {listed(dict.fromkeys(feature_name(row['feature']) for row in rows))} told more"
        for (side,), rows in higher.items()
    ]
    if not claims:
        return Finding(f"No difference between {first} and {second} is shown.", _tests(tested), _synthetic(tested[0]))
    claim = f"The corpora {first} and {second} differ: {'; '.join(claims)}."
    return Finding(claim, _tests(tested), [*_synthetic(tested[0]), _CONFOUNDED])


def _style_finding(row: TableRow) -> Finding:
    """From a decoder, where the information itself was not compared."""
    decoder, feature = estimator_name(row["estimator"]), feature_name(row["feature"])
    spontaneous, planned = f"the spontaneous {row['corpus']}", f"the planned {row['planned']}"
    amounts = {Sign.ABOVE_ZERO: "recovered more", Sign.BELOW_ZERO: "recovered less"}
    verdict = amounts.get(sign_of(row), "is not shown to recover more or less")
    evidence = say(
        "At equal sentence lengths, and given {}, it recovered {} and {} nats per sentence: a difference of {}. The "
        "interval is not adjusted for the other comparisons.",
        given_name(row["given"]),
        *(amount(row, "spontaneous_nats"), amount(row, "planned_nats"), estimate(row, "difference")),
    )
    claim = f"{capitalised(decoder)} {verdict} from {feature} in {spontaneous} than in {planned}."
    return Finding(claim, [evidence], [*_synthetic(row), _CONFOUNDED])


def corpus_comparisons(run: Run) -> Iterator[Finding]:
    tested = [row for row in _main_rows(run.rows("contrasts", corpus="", measures=INFORMATION)) if row["p_adjusted"]]
    pairs = grouped(tested, "first", "second")
    yield from (_pair_finding(first, second, rows) for (first, second), rows in pairs.items())
    decoded = [row for row in run.rows("style_matching") if is_recovered(row) and row["converged"] == "True"]
    for (*pair, _), rows in grouped(_main_rows(decoded), "corpus", "planned", "feature").items():
        if not any(set(pair) == set(compared) for compared in pairs):
            yield _style_finding(next((row for row in rows if row["given"] == LENGTH), rows[0]))
