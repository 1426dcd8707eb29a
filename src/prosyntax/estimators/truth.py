"""The exact surprisal of each sentence of a synthetic corpus, by Bayes' rule over all trees."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from prosyntax.config.conditions import SHUFFLED, TEXTS, Condition
from prosyntax.corpora.grammars import WORDS, derivations, emissions
from prosyntax.errors import InputError
from prosyntax.files.ragged import flat, list_lengths, starts_of
from prosyntax.prosody.registry import values_of
from prosyntax.prosody.timing import BIN_MS
from prosyntax.syntax.structures import STRUCTURES
from prosyntax.syntax.trees import linearise

_SENTENCES_AT_ONCE = 2000


def _evidence(kept: pa.Table, settings: Mapping[str, Any]) -> dict[str, NDArray[np.float64]]:
    """Each word's observed value as a column of the emission tables; NaN where it is missing."""
    observed = {name: values_of(name, kept, settings) / BIN_MS for name in ("pause", "duration")}
    return observed | {"text": np.searchsorted(WORDS, flat(kept["words"]).astype(str)).astype(np.float64)}


def _posteriors(
    kept: pa.Table,
    settings: Mapping[str, Any],
    evidence: Mapping[str, NDArray[np.float64]],
    possible: NDArray[np.bool_],
) -> Iterator[tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]]:
    """Sentences of one length, the trees of that length, and p(tree | evidence) for each pair."""
    trees, tables = derivations(settings["grammar"]), emissions(settings["effect"])
    n_words = list_lengths(kept["words"])
    first_word = starts_of(n_words)
    for length in np.unique(n_words):
        candidates = np.flatnonzero(possible & (np.array([len(tree.states) for tree in trees]) == length))
        states = np.array([trees[index].states for index in candidates])
        alike = np.flatnonzero(n_words == length)
        for sentences in np.split(alike, range(_SENTENCES_AT_ONCE, len(alike), _SENTENCES_AT_ONCE)):
            joint = np.tile([trees[index].probability for index in candidates], (len(sentences), 1))
            for name, position in product(evidence, range(length)):
                values = evidence[name][first_word[sentences] + position]
                seen = ~np.isnan(values)
                joint[seen] *= tables[name][states[:, position]].T[values[seen].astype(int)]
            yield sentences, candidates, joint / joint.sum(axis=1, keepdims=True)


def true_surprisal(
    kept: pa.Table, settings: Mapping[str, Any], structures: Iterable[str], conditions: Iterable[str]
) -> pa.Table:
    """A column `structure/condition` for each pair. `lexical` depends on the folds, so it has none."""
    trees = derivations(settings["grammar"])
    full = [linearise(t.template.replace("{}", "w"), ["w"] * len(t.states)) for t in trees]
    number = {tuple(tree.symbols): index for index, tree in enumerate(full)}
    if len(number) < len(trees):
        raise InputError(f"The grammar {settings['grammar']} derives a tree in two ways.")
    actual = np.array([number[tuple(symbols)] for symbols in kept["symbols"].to_pylist()])
    kinds = {
        name: np.unique([" ".join(STRUCTURES[name].reduce(tree).symbols) for tree in full], return_inverse=True)[1]
        for name in structures
    }
    filters = settings["filters"]
    possible = np.array([filters["min_words"] <= len(t.states) <= (filters["max_words"] or np.inf) for t in trees])
    prior = np.array([tree.probability for tree in trees]) * possible
    observed = _evidence(kept, settings)
    columns: dict[str, NDArray[np.float64]] = {}
    for condition in map(Condition.parse, conditions):
        if condition.context == "lexical":
            continue
        names = [f for f in condition.features if not f.startswith(SHUFFLED)] + ["text"] * (condition.context in TEXTS)
        probability = {name: np.bincount(kind, prior)[kind[actual]] / prior.sum() for name, kind in kinds.items()}
        if condition.context != "none":
            for sentences, candidates, posterior in _posteriors(
                kept, settings, {n: observed[n] for n in names}, possible
            ):
                for name, kind in kinds.items():
                    probability[name][sentences] = (
                        posterior * (kind[candidates] == kind[actual[sentences], None])
                    ).sum(axis=1)
        columns |= {f"{name}/{condition.name}": -np.log(values) for name, values in probability.items()}
    return pa.table({"sentence_id": kept["sentence_id"], **columns})
