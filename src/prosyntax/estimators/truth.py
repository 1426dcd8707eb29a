"""The exact surprisal of each sentence of a synthetic corpus, by Bayes' rule over all trees."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from prosyntax.config.conditions import SHUFFLED, TEXTS, Condition
from prosyntax.corpora.grammars import WORDS, derivations, emissions
from prosyntax.corpora.synthetic import Synthetic
from prosyntax.errors import InputError
from prosyntax.files.ragged import Floats, flat, in_parts, list_lengths, starts_of
from prosyntax.language.sentences import Filters
from prosyntax.prosody.timing import BIN_MS, duration, pause
from prosyntax.syntax.trees import Linearised, linearise

_SENTENCES_AT_ONCE = 2000


def _evidence(kept: pa.Table, final_pause: bool) -> dict[str, Floats]:
    """Each word's observed value as a column of the emission tables; NaN where it is missing."""
    text = np.searchsorted(WORDS, flat(kept["words"]).astype(str)).astype(np.float64)
    return {"pause": pause(kept, final_pause) / BIN_MS, "duration": duration(kept) / BIN_MS, "text": text}


def _posteriors(
    kept: pa.Table,
    source: Synthetic,
    evidence: Mapping[str, Floats],
    possible: NDArray[np.bool_],
) -> Iterator[tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]]:
    """Sentences of one length, the trees of that length, and p(tree | evidence) for each pair."""
    trees, tables = derivations(source.grammar), emissions(source.effect)
    n_words = list_lengths(kept["words"])
    first_word = starts_of(n_words)
    for length in np.unique(n_words):
        candidates = np.flatnonzero(possible & (np.array([len(tree.states) for tree in trees]) == length))
        states = np.array([trees[index].states for index in candidates])
        alike = np.flatnonzero(n_words == length)
        for sentences in in_parts(alike, _SENTENCES_AT_ONCE):
            joint = np.tile([trees[index].probability for index in candidates], (len(sentences), 1))
            for name, position in product(evidence, range(length)):
                values = evidence[name][first_word[sentences] + position]
                seen = ~np.isnan(values)
                joint[seen] *= tables[name][states[:, position]].T[values[seen].astype(int)]
            yield sentences, candidates, joint / joint.sum(axis=1, keepdims=True)


def true_surprisal(
    kept: pa.Table,
    source: Synthetic,
    filters: Filters,
    final_pause: bool,
    structures: Mapping[str, Callable[[Linearised], Linearised]],
    conditions: Iterable[str],
) -> pa.Table:
    """A column `structure/condition` for each pair. `lexical` depends on the folds, so it has none."""
    trees = derivations(source.grammar)
    full = [linearise(t.template.replace("{}", "w"), ["w"] * len(t.states)) for t in trees]
    number = {tuple(tree.symbols): index for index, tree in enumerate(full)}
    if len(number) < len(trees):
        raise InputError(f"The grammar {source.grammar} derives a tree in two ways.")
    actual = np.array([number[tuple(symbols)] for symbols in kept["symbols"].to_pylist()])
    kinds = {
        name: np.unique([" ".join(reduce(tree).symbols) for tree in full], return_inverse=True)[1]
        for name, reduce in structures.items()
    }
    possible = np.array([filters.min_words <= len(t.states) <= (filters.max_words or np.inf) for t in trees])
    prior = np.array([tree.probability for tree in trees]) * possible
    observed = _evidence(kept, final_pause)
    columns: dict[str, NDArray[np.float64]] = {}
    for condition in map(Condition.parse, conditions):
        if condition.context == "lexical":
            continue
        names = [f for f in condition.features if not f.startswith(SHUFFLED)]
        if condition.context in TEXTS:
            names.append("text")
        probability = {name: np.bincount(kind, prior)[kind[actual]] / prior.sum() for name, kind in kinds.items()}
        if condition.context != "none":
            for sentences, candidates, posterior in _posteriors(
                kept, source, {n: observed[n] for n in names}, possible
            ):
                for name, kind in kinds.items():
                    probability[name][sentences] = (
                        posterior * (kind[candidates] == kind[actual[sentences], None])
                    ).sum(axis=1)
        columns |= {f"{name}/{condition.name}": -np.log(values) for name, values in probability.items()}
    return pa.table({"sentence_id": kept["sentence_id"], **columns})
