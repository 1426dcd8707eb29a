"""What the decoders recovered, where no estimate of the information itself answers the same question."""

from collections.abc import Iterator

from prosyntax.analysis.information import NO_FINDING, NULL
from prosyntax.analysis.models import INFORMATION, RECOVERED
from prosyntax.analysis.names import capitalised, estimator_name, feature_name, given_name, structure_name
from prosyntax.config.conditions import LENGTH
from prosyntax.report.findings.features import main_structure
from prosyntax.report.findings.finding import Caveat, Finding, Sign, is_prosody, sign_of
from prosyntax.report.prose import amount, joined, limits, say, share
from prosyntax.report.run import Run, TableRow

NOT_THE_INFORMATION = Caveat(
    "Decoders",
    say("A decoder predicts the tree. What it recovers from this much data can lie below or above the information."),
)
_NOT_CONVERGED = Caveat(
    "Not converged", say("A model was still improving fast, or had learned too little. Train longer, or on more data.")
)
_FAILED_NULL = Caveat(
    "Failed check",
    say("Given the punctuated text, where the truth is zero, the decoder seems to recover enough to explain this."),
)
_ONLY_PUNCTUATION = Caveat(
    "Automatic trees",
    say("A parser made the trees from the text, so this is only what prosody tells of punctuation and case."),
)
_INCLUDES_LENGTH = Caveat(
    "Includes length",
    say("There is one value for each word, so even noise would tell the decoder the sentence's length."),
)


def _caveats(row: TableRow, automatic_trees: bool) -> Iterator[Caveat]:
    if row["converged"] == "False":
        yield _NOT_CONVERGED
    if NO_FINDING in row["note"]:
        yield _FAILED_NULL
    if row["given"] == "text" and automatic_trees:
        yield _ONLY_PUNCTUATION
    if row["given"] == "none":
        yield _INCLUDES_LENGTH


def _finding(row: TableRow, automatic_trees: bool) -> Finding:
    decoder, feature = estimator_name(row["estimator"]), feature_name(row["feature"])
    structure = structure_name(row["structure"])
    beyond = "" if row["given"] == "none" else f", beyond {given_name(row['given'])}"
    if row["converged"] == "False" or sign_of(row) is Sign.NO_INTERVAL:
        claim = f"Nothing can be concluded from {decoder} about {feature}{beyond}."
    elif sign_of(row) is Sign.ABOVE_ZERO:
        claim = f"{capitalised(feature)} helps {decoder} to predict {structure}{beyond}."
    else:
        claim = f"{capitalised(feature)} is not shown to help {decoder} to predict {structure}{beyond}."
    evidence = [say("It recovered {} nats per sentence{}.", amount(row), limits(row))]
    if row["converged"] == "True" and sign_of(row) is Sign.ABOVE_ZERO and row["uncertainty_coefficient"]:
        per_word = say(", or {} nats per word", amount(row, "nats_per_word", 3)) if row["nats_per_word"] else ()
        evidence.append(say("That is {} of its uncertainty{}.", share(row, "uncertainty_coefficient"), per_word))
    if sign_of(row) is Sign.BELOW_ZERO:
        evidence.append(say("It did worse with the feature, which is the decoder's fault, and no fact about speech."))
    if row["true_nats"]:
        evidence.append(say("The true information is {}.", amount(row, "true_nats")))
    return Finding(claim, [joined(evidence)], list(_caveats(row, automatic_trees)))


def decoder_findings(run: Run, corpus: str) -> Iterator[Finding]:
    if not (rows := run.rows("information", corpus=corpus, measures=RECOVERED)):
        return
    measured = {(row["feature"], row["given"]) for row in run.rows("information", corpus=corpus, measures=INFORMATION)}
    controlled = {row["feature"] for row in rows if row["given"] == LENGTH}
    structure, automatic_trees = main_structure(rows), run.results.design.corpora[corpus].automatic_trees
    for row in rows:
        is_answered = (row["feature"], row["given"]) in measured or (
            row["given"] == "none" and row["feature"] in controlled
        )
        if row["structure"] == structure and is_prosody(row["feature"]) and not is_answered and NULL not in row["note"]:
            yield _finding(row, automatic_trees)
