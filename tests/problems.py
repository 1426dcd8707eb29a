"""Small problems for the estimators' tests."""

import numpy as np
from generated import in_order, sentence_table
from projects import DEFAULTS, SMALL_MODEL, synthetic_words

from prosyntax.dataset.structures import structure_table
from prosyntax.estimators.compact.estimator import Compact
from prosyntax.estimators.fold import Run
from prosyntax.estimators.problem import Problem, Text, WordValues
from prosyntax.estimators.targets import targets_of
from prosyntax.syntax.structures import STRUCTURES

COMPACT = DEFAULTS["compact"] | SMALL_MODEL
T5_SETTINGS = DEFAULTS["t5"] | {"epochs": 3, "learning_rate": 0.01, "batch_size": 16}


def compact_run(seed=0, **changes):
    return Run(Compact, COMPACT | changes, seed)


def t5_run(seed=0, **changes):
    from prosyntax.estimators.t5.estimator import T5

    return Run(T5, T5_SETTINGS | changes, seed)


def problem_of(sentences, structure="full", prosody=True, text=False, **more):
    """The first tenth of the sentences test, and the second validate."""
    kept, tenth = sentence_table(sentences), len(sentences) // 10
    duration = np.concatenate([np.subtract(s["ends"], s["starts"]) * 1000 for s in sentences])
    return Problem(
        targets_of(structure_table(STRUCTURES[structure].reduce, kept)),
        in_order(len(kept), tenth, len(kept) // 5 - tenth),
        prosody=[WordValues(duration.round(), "ms")] * prosody,
        text=Text(kept["words"]) if text else None,
        **more,
    )


def with_contractions(n):
    """Generated sentences in which "she" and "they" are one spoken word with the word after them."""
    sentences = synthetic_words(n)
    for s in sentences:
        for at in reversed([i for i, word in enumerate(s["words"][:-1]) if word in ("she", "they")]):
            s["words"][at : at + 2] = ["'".join(s["words"][at : at + 2])]
            del s["starts"][at + 1], s["ends"][at]
    return sentences
