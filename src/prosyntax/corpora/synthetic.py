"""A synthetic corpus drawn from one of the grammars. No one ever spoke it."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from prosyntax.corpora.grammars import N_STATES, WORDS, derivations, emissions
from prosyntax.files.schemas import Row

_SPEAKERS = 60


def read(corpus: Mapping[str, Any]) -> Iterator[Row]:
    generator = np.random.default_rng(corpus["seed"])
    trees = derivations(corpus["grammar"])
    chosen = generator.choice(len(trees), corpus["sentences"], p=[tree.probability for tree in trees])
    states = np.concatenate([trees[index].states for index in chosen])
    drawn = {}
    for name, table in emissions(corpus["effect"]).items():
        drawn[name] = np.zeros(len(states), np.int64)
        for state in range(N_STATES):
            here = states == state
            drawn[name][here] = generator.choice(table.shape[1], here.sum(), p=table[state])
    end = 0
    for number, index in enumerate(chosen):
        span = slice(end, end := end + len(trees[index].states))
        words = [WORDS[word] for word in drawn["text"][span]]
        pauses, durations = drawn["pause"][span], drawn["duration"][span]
        ends = np.cumsum(durations + pauses) - pauses
        yield {
            "id": f"synthetic-{number:07}",
            "speaker": f"synthetic-speaker-{number % _SPEAKERS:02}",
            "is_sentence": True,
            "words": words,
            "tree": trees[index].template.format(*words),
            "starts": ((ends - durations) / 100).tolist(),
            "ends": (ends / 100).tolist(),
            "end": (ends[-1] + pauses[-1]) / 100,
        }
