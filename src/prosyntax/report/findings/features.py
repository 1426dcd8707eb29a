"""What each feature tells, from the estimates of the information itself."""

import math
from collections.abc import Iterator
from dataclasses import replace

from prosyntax.analysis.models import INFORMATION
from prosyntax.analysis.names import capitalised, control_name, feature_name, given_name, structure_name
from prosyntax.config.conditions import LENGTH, PUNCTUATION, WORD
from prosyntax.report.cells import grouped
from prosyntax.report.findings.finding import Caveat, Finding, Sign, is_noise, is_prosody, sign_of
from prosyntax.report.prose import Prose, amount, estimate, joined, limits, say, series, share
from prosyntax.report.run import Run, TableRow

_WORD_UNCONTROLLED = Caveat(
    "Word identity",
    say("It was not held fixed. A word sounds much the same wherever it stands, so part of this may be just the word."),
)


def main_structure(rows: list[TableRow]) -> str:
    return next((row["structure"] for row in rows if row["structure"] == "full"), rows[0]["structure"])


def _claim(length: TableRow, word: TableRow | None, is_tentative: bool) -> str:
    feature, structure = capitalised(feature_name(length["feature"])), structure_name(length["structure"])
    tells = f"{feature} {'may carry' if is_tentative else 'carries'} information about {structure}"
    beyond_word = word is not None and sign_of(word) is Sign.ABOVE_ZERO
    if sign_of(length) is Sign.NO_INTERVAL:
        return f"Nothing can be concluded about {feature_name(length['feature'])}: its estimate has no interval."
    if sign_of(length) is not Sign.ABOVE_ZERO:
        if beyond_word:
            return f"{tells}, but that is shown only with word identity held fixed."
        return f"{feature} is not shown to carry information about {structure}."
    if word is None:
        return f"{tells}, beyond sentence length."
    return (
        f"{tells}, even beyond word identity." if beyond_word else f"{tells}, but none is shown beyond word identity."
    )


def _verdict(row: TableRow) -> str:
    return {
        Sign.ABOVE_ZERO: "",
        Sign.AROUND_ZERO: ", which may be zero",
        Sign.BELOW_ZERO: ", which is an error of estimation, as information is never negative",
        Sign.NO_INTERVAL: "",
    }[sign_of(row)]


def _roughly(factor: float) -> str:
    return f"{factor:.{2 if factor < 1.2 else 1}f}" if factor < 10 else f"{float(f'{factor:.2g}'):,.0f}"


def _scale(run: Run, row: TableRow) -> Prose:
    """The share needs a decoder's entropy, and means little if that decoder had not converged."""
    scales = [say("{} nats per word", amount(row, "nats_per_word", 3))]
    entropy = run.row("entropy", corpus=row["corpus"], structure=row["structure"], condition=LENGTH)
    if row["uncertainty_low"] and entropy and entropy["converged"] == "True":
        shares = (share(row, f"uncertainty_{part}") for part in ("coefficient", "low", "high"))
        scales.append(say("{} [{}, {}] of the uncertainty that is left once the length is known", *shares))
    factor = replace(
        amount(row),
        text=_roughly(math.exp(float(row["nats"]))),
        derived="This is e to the power of the information: having so many times fewer candidates tells as much.",
    )
    return say(
        "The estimate comes to {}. For a sentence, it is like having about {} times fewer candidates to choose from.",
        joined(scales, ", or "),
        factor,
    )


def _beyond_length(run: Run, row: TableRow) -> Prose:
    found = say("Beyond sentence length it tells {} nats per sentence{}{}.", amount(row), limits(row), _verdict(row))
    scale = _scale(run, row) if sign_of(row) is Sign.ABOVE_ZERO else ()
    truth = say("The true value is {}.", amount(row, "true_nats")) if row["true_nats"] else ()
    return joined([found, truth, scale])


def _beyond_control(row: TableRow) -> Prose:
    per_word = say(", or {} per word", amount(row, "nats_per_word", 3)) if sign_of(row) is Sign.ABOVE_ZERO else ()
    return say("Beyond {} it tells {}{}{}.", given_name(row["given"]), estimate(row), per_word, _verdict(row))


def _has_no_punctuation(row: TableRow, length: TableRow) -> bool:
    """Then the control holds nothing fixed, and repeats the estimate given length."""
    return row["given"] == PUNCTUATION and math.isclose(float(row["nats"]), float(length["nats"]), abs_tol=1e-6)


def _other_structures(run: Run, row: TableRow) -> Prose:
    rows = run.rows("information", **{key: row[key] for key in ("corpus", "estimator", "feature", "given")})
    others = [say("{} about {}", estimate(own), structure_name(own["structure"])) for own in rows if own is not row]
    return say("Beyond length, it tells {} alone.", series(others)) if others else ()


def _overlap(run: Run, row: TableRow) -> Prose:
    keys = ("corpus", "estimator", "structure", "feature", "given")
    if not (shared := run.row("redundancy", **{key: row[key] for key in keys})):
        return ()
    verdicts = {Sign.ABOVE_ZERO: "partly tell the same", Sign.BELOW_ZERO: "tell more together than apart"}
    verdict = verdicts.get(sign_of(shared), "are not shown to overlap")
    return say("The two {}: what both carry is {} nats.", verdict, estimate(shared))


def _at_boundaries(run: Run, row: TableRow) -> Prose:
    """The weakest and the strongest boundary within a sentence. It describes, and tests nothing."""
    rows = run.rows("boundaries", corpus=row["corpus"], feature=row["feature"], by="strength")
    if len(inside := [own for own in rows if own["category"] != "end"]) < 2:
        return ()
    unit, decimals = (f" {inside[0]['unit']}", 0) if inside[0]["unit"] else ("", 2)

    def mean(own: TableRow) -> Prose:
        number = own["category"].replace("+", " or more")
        ending = {"0": "no phrase ends", "1": "one phrase ends"}.get(number, f"{number} phrases end")
        return say("{}{}{} where {}", amount(own, "mean", decimals), unit, limits(own, decimals), ending)

    return say("Within a sentence it averages {}, and {}.", mean(inside[0]), mean(inside[-1]))


def _finding(run: Run, rows: list[TableRow]) -> Finding:
    given = {row["given"]: row for row in rows}
    length = given.pop(LENGTH)
    controls = [_beyond_control(row) for row in given.values() if not _has_no_punctuation(row, length)]
    evidence = [
        _beyond_length(run, length),
        joined(controls),
        joined([_other_structures(run, length), _overlap(run, length), _at_boundaries(run, length)]),
    ]
    claim = _claim(length, given.get(WORD), bool(run.account(length["corpus"]).get("too_few")))
    needs_caveat = WORD not in given and sign_of(length) is Sign.ABOVE_ZERO
    return Finding(claim, [prose for prose in evidence if prose], [_WORD_UNCONTROLLED] if needs_caveat else [])


def _noise_check(rows: list[TableRow]) -> Finding:
    failed = [row for row in rows if sign_of(row) is Sign.ABOVE_ZERO]
    shown = [row for row in rows if row["given"] == LENGTH or row in failed]
    figures = [
        say("{} for {} beyond {}", estimate(row), feature_name(row["feature"]), control_name(row["given"]))
        for row in shown
    ]
    evidence = [say("Values that were shuffled between words can tell nothing. The estimates are {}.", series(figures))]
    if failed:
        return Finding(
            "A check failed: shuffled values seem to tell something, so trust no effect that small.", evidence
        )
    return Finding("As a check, shuffled values are not shown to carry any information.", evidence)


def feature_findings(run: Run, corpus: str) -> Iterator[Finding]:
    """Of the first estimator, and of the fullest structure."""
    if not (rows := run.rows("information", corpus=corpus, measures=INFORMATION)):
        return
    rows = run.rows("information", corpus=corpus, estimator=rows[0]["estimator"], structure=main_structure(rows))
    for (feature,), own in grouped(rows, "feature").items():
        if is_prosody(feature):
            yield _finding(run, own)
    if noise := [row for row in rows if is_noise(row["feature"])]:
        yield _noise_check(noise)
