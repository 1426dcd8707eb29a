"""Synthetic sentences as the estimators' problems, without a run of the workflow."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa

from prosyntax.config.conditions import Condition
from prosyntax.corpora.synthetic import Synthetic
from prosyntax.dataset.structures import structure_table
from prosyntax.estimators.problem import Problem, Text, WordValues
from prosyntax.estimators.targets import targets_of
from prosyntax.files.ragged import batched, flat
from prosyntax.files.schemas import Joined, Utterance
from prosyntax.files.tables import from_rows
from prosyntax.syntax.structures import STRUCTURES
from prosyntax.syntax.trees import linearise
from prosyntax.training.split import Split


def sentence_table(utterances: Iterable[Utterance]) -> pa.Table:
    """Every word counts as one syllable."""
    rows = [
        own
        | {"sentence_id": own["id"], "syllables": [1] * len(own["words"])}
        | linearise(own["tree"], own["words"])._asdict()
        for own in utterances
    ]
    return from_rows(rows, Joined)


def _coordinated(clauses: list[Utterance]) -> Utterance:
    trees = " ".join(clause["tree"].removeprefix("(ROOT ")[:-1] for clause in clauses)
    lists = {name: [item for clause in clauses for item in clause[name]] for name in ("words", "starts", "ends")}
    return clauses[0] | lists | {"tree": f"(ROOT (S {trees}))"}


def long_sentences(count: int) -> pa.Table:
    """Each joins two of the grammar's, which makes it about as long as one of CANDOR's."""
    return sentence_table(map(_coordinated, batched(Synthetic(sentences=2 * count).read(), 2)))


def in_order(size: int, test: int, validation: int) -> Split:
    """The first sentences test, and the next validate."""
    return Split(*reversed(np.split(np.arange(size), [test, test + validation])))


def problem_of(
    kept: pa.Table, split: Split, condition: str, encoder: Path | None = None, structure: str = "full"
) -> Problem:
    """The condition's only feature may be `duration`."""
    given = Condition.parse(condition)
    duration = WordValues(np.round(1000 * (flat(kept["ends"]) - flat(kept["starts"]))), "ms")
    return Problem(
        targets_of(structure_table(STRUCTURES[structure].reduce, kept)),
        split,
        counts_words=given.context != "none",
        text=Text(kept["words"]) if given.context == "text" else None,
        prosody=[duration] if given.features else [],
        encoder=encoder,
    )
