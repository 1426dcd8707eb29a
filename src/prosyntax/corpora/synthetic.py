"""A synthetic corpus drawn from one of the grammars. No one ever spoke it."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from prosyntax.config.base import Count, Number, Whole, one_of
from prosyntax.corpora.format import Format
from prosyntax.corpora.grammars import GRAMMARS, N_STATES, WORDS, derivations, emissions
from prosyntax.files.schemas import Utterance

_SPEAKERS = 60


class Synthetic(Format):
    name = "synthetic"
    path_keys = ()
    has_trees = is_generated = True

    grammar: Annotated[str, one_of("grammar", GRAMMARS)] = "attachment"
    sentences: Annotated[Count, Field(ge=60, le=9_999_999)] = 2400
    effect: Annotated[Number, Field(ge=0, le=3)] = 1
    seed: Whole = 0

    def defaults(self) -> dict[str, Any]:
        return {"text_encoder": "scratch"}

    def read(self) -> Iterator[Utterance]:
        generator = np.random.default_rng(self.seed)
        trees = derivations(self.grammar)
        chosen = generator.choice(len(trees), self.sentences, p=[tree.probability for tree in trees])
        states = np.concatenate([trees[index].states for index in chosen])
        drawn = {}
        for name, table in emissions(self.effect).items():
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
