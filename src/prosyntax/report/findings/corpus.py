"""What a corpus is, and the caveats that bear on all its findings."""

from collections.abc import Iterator

from prosyntax.analysis.models import INFORMATION
from prosyntax.analysis.names import estimator_name, structure_name
from prosyntax.config.conditions import LENGTH, WORD
from prosyntax.report.findings.features import main_structure
from prosyntax.report.findings.finding import Caveat
from prosyntax.report.prose import Prose, amount, count, joined, say
from prosyntax.report.run import LEFT_OUT, Run, TableRow

_ENOUGH_FOR_RARE_WORDS = 10_000
"""Sentences. In benchmarks/accuracy.py, the estimate given the word is still low with 4,000."""
_THESE_SPEAKERS = "so the figures do not carry over to other speakers."
_GROUPINGS = {
    "recording": Caveat(
        "These speakers only",
        say(
            f"The speakers are too few or too unequal to group by. Intervals rest on the recordings, {_THESE_SPEAKERS}"
        ),
    ),
    "block": Caveat(
        "These speakers only",
        say(f"Speakers and recordings could not be grouped by. Intervals rest on blocks of text, {_THESE_SPEAKERS}"),
    ),
    "speaker and text": Caveat(
        "A script",
        say("The speakers read a script, so there is only as much evidence as there are distinct texts."),
    ),
    "text": Caveat(
        "A script, and these speakers only",
        say(f"The speakers read a script, and could not be grouped by. Intervals rest on the texts, {_THESE_SPEAKERS}"),
    ),
    "fold": Caveat(
        "No speakers", say("The import names none, so intervals rest on the differences between its folds.")
    ),
}
"""Grouping by speaker needs no caveat."""


def about_corpus(run: Run, row: TableRow) -> Prose:
    """From its row of corpus_statistics."""
    size = [say("{} sentences", count(row, "sentences"))]
    if row["speakers"]:
        size.append(say(" by {} speaker{}", count(row, "speakers"), "" if row["speakers"] == "1" else "s"))
    if row["words"]:
        size.append(say(", of {} words on average", amount(row, "words", 1)))
    if int(row["left_out"]):
        size.append(say("; {} more left out", count(row, "left_out")))
    return joined([say("{}.", joined(size, "")), _uncertainty(run, row["corpus"])])


def _uncertainty(run: Run, corpus: str) -> Prose:
    if not (rows := run.rows("entropy", corpus=corpus, condition=LENGTH, converged="True")):
        return ()
    row = next(row for row in rows if row["structure"] == main_structure(rows))
    return say(
        "Knowing only a sentence's length, {} is uncertain about {} by {} nats.",
        *(estimator_name(row["estimator"]), structure_name(row["structure"]), amount(row, decimals=1)),
    )


def corpus_caveats(run: Run, row: TableRow) -> Iterator[Caveat]:
    """The gravest first."""
    name = row["corpus"]
    account, described = run.account(name), run.results.design.corpora[name]
    if described.synthetic:
        yield Caveat(
            "Synthetic data", say("They were generated from a grammar. These figures say nothing about speech.")
        )
    if account.get("too_few"):
        yield Caveat(
            "Too few sentences",
            say(
                "With so few distinct sentences no decoder converges, and no interval has been checked. Quote nothing."
            ),
        )
    if account.get("parsed_without_punctuation"):
        yield Caveat(
            "No punctuation",
            say("Without it the parser's trees are poor, and a unit may be several sentences or part of one."),
        )
    if described.automatic_trees:
        yield Caveat(
            "Automatic trees",
            say(
                "A parser's trees have its errors. They also follow the punctuation, which a transcriber writes at "
                "pauses, so part of any figure that does not hold punctuation fixed may be circular."
            ),
        )
    if row["grouping"] in _GROUPINGS:
        yield _GROUPINGS[row["grouping"]]
    if spread := run.row(LEFT_OUT, corpus=name, stage="interpolated"):
        yield Caveat(
            "Interpolated times",
            say(
                "{} sentences were left out because their word times were spread evenly, and not measured. The "
                "findings hold for the rest, which may be another kind of speech.",
                count(spread, "count"),
            ),
        )
    is_small = account.get("texts", account["kept"]) < _ENOUGH_FOR_RARE_WORDS
    if is_small and run.row("information", corpus=name, given=WORD, measures=INFORMATION):
        yield Caveat(
            "Low with word identity fixed",
            say(
                "A corpus of this size cannot teach what is usual for a rare word. So those figures tend to be too "
                "low, and the truth lies above their intervals more often than it should."
            ),
        )
    if run.row("entropy", corpus=name, converged="False"):
        yield Caveat(
            "Not converged",
            say("Some decoders had not converged. No claim here rests on one, and the tables mark them."),
        )
