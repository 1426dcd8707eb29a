"""Where in the tree the information lies: pointwise information per symbol, summed in three ways."""

from functools import lru_cache

import numpy as np

from prosyntax import layout
from prosyntax.analysis.rows import or_skipped
from prosyntax.analysis.study import Model, NotApplicable, Study
from prosyntax.estimators.targets import CLOSING, OPENING, Targets, targets_of
from prosyntax.ragged import Ints, flat
from prosyntax.schemas import Row

_LAST_POSITION = 20


def _phrases(targets: Targets) -> Ints:
    """For each symbol, the opening symbol of the phrase that it opens, closes or stands in."""
    kinds = targets.kinds[targets.symbols]
    level = (np.cumsum((kinds == OPENING) * 1 - (kinds == CLOSING)) + (kinds == CLOSING)).astype(np.int16)
    # At any one level, each opening is followed by its terminals and its closing.
    order = np.argsort(level, kind="stable")
    latest_opening = np.maximum.accumulate(np.where(kinds[order] == OPENING, np.arange(len(order)), 0))
    phrases = np.empty(len(order), np.int64)
    phrases[order] = targets.symbols[order[latest_opening]]
    return phrases


def categories(targets: Targets) -> dict[str, tuple[Ints, list[str]]]:
    """Each symbol's category, and the categories' names, for each way of summing.

    An opening belongs to the word after it, and a closing to the word before.
    """
    kinds = targets.kinds[targets.symbols]
    begun = np.cumsum(targets.advance) - np.repeat(targets.word_starts, targets.lengths)
    word = np.minimum(begun + (kinds == OPENING), np.repeat(targets.n_words, targets.lengths))
    positions = [*map(str, range(1, _LAST_POSITION)), f"{_LAST_POSITION}+"]
    found = {"kind": (kinds, ["opening", "closing", "tag"]), "position": (word.clip(1, _LAST_POSITION) - 1, positions)}
    if "(" not in targets.vocabulary:
        found["label"] = _phrases(targets), [symbol[1:] for symbol in targets.vocabulary]
    return found


def location(study: Study) -> list[Row]:
    """Nats per sentence, so that the rows of one way of summing add up to the information."""
    rows: list[Row] = []

    @lru_cache(maxsize=1)
    def cells_of(model: Model) -> dict[str, tuple[Ints, list[str]]]:
        targets = targets_of(model.corpus.read(model.corpus.file(layout.STRUCTURE, structure=model.structure)))
        sentence = np.repeat(np.arange(len(targets.lengths)), targets.lengths)
        return {
            by: (codes * len(targets.lengths) + sentence, names) for by, (codes, names) in categories(targets).items()
        }

    for model in study.models():
        corpus, n = model.corpus, len(model.corpus.covariates)
        for keys, contrast in model.prosody_contrasts():
            with or_skipped(rows, keys):
                if corpus.imported:
                    raise NotApplicable("an import has no surprisal per symbol")
                without, given = (
                    flat(corpus.read(model.file(c), ["symbol_nats"])["symbol_nats"])
                    for c in (contrast.given, contrast.condition)
                )
                gain = without.astype(np.float64) - given
                origin = model.pointwise(contrast).origin
                for by, (cells, names) in cells_of(model).items():
                    sums: np.ndarray = np.bincount(cells, gain, len(names) * n).reshape(-1, n, 1)
                    rows += [
                        keys | {"by": by, "category": name, "n": n} | corpus.clusters.estimate(values).cells() | origin
                        for name, values in zip(names, sums, strict=True)
                        if values.any()
                    ]
    return rows
