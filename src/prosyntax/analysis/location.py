"""Where in the tree the information lies: pointwise information per symbol, summed in three ways."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from prosyntax.analysis.rows import or_skipped
from prosyntax.analysis.study import Model, NotApplicable, Study
from prosyntax.analysis.table import CONTRAST, POINTWISE, table
from prosyntax.config.conditions import Contrast
from prosyntax.estimators.targets import CLOSING, OPENING, Targets, targets_of
from prosyntax.files import layout
from prosyntax.files.ragged import Floats, Ints, batched, flat
from prosyntax.files.schemas import Row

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
        openings = np.flatnonzero(targets.kinds == OPENING)
        found["label"] = np.searchsorted(openings, _phrases(targets)), [targets.vocabulary[at][1:] for at in openings]
    return found


def _sums(model: Model, contrasts: Sequence[Contrast]) -> dict[tuple[Contrast, str, str], Floats]:
    """Each cluster's pointwise information, by contrast, way of summing and category."""
    corpus, n_clusters = model.corpus, len(model.corpus.clusters.sizes)
    targets = targets_of(corpus.read(corpus.file(layout.STRUCTURE, structure=model.structure)))
    conditions = {name for contrast in contrasts for name in (contrast.given, contrast.condition)}
    nats = {name: corpus.read(model.file(name), ["symbol_nats"])["symbol_nats"] for name in conditions}
    sums: dict[tuple[Contrast, str, str], Floats] = defaultdict(lambda: np.zeros(n_clusters))
    for sentences in batched(range(len(targets.lengths))):
        own = targets.of(np.array(sentences))
        present, cluster = np.unique(corpus.clusters.cluster[sentences], return_inverse=True)
        cluster = np.repeat(cluster, own.lengths)
        places = {by: (codes * len(present) + cluster, names) for by, (codes, names) in categories(own).items()}
        part = {name: flat(lists.slice(sentences[0], len(sentences))).astype(float) for name, lists in nats.items()}
        for contrast in contrasts:
            gain = part[contrast.given] - part[contrast.condition]
            for by, (place, names) in places.items():
                found = np.bincount(place, gain, len(names) * len(present)).reshape(len(names), -1)
                for name, values in zip(names, found, strict=True):
                    sums[contrast, by, name][present] += values
    return sums


@table(
    "Where the information lies",
    f"{CONTRAST} by category",
    "n nats ci_low ci_high",
    f"nats = mean over sentences of the sum, over the category's symbols, of {POINTWISE}",
)
def location(study: Study) -> list[Row]:
    """Nats per sentence, so that the rows of one way of summing add up to the information."""
    rows: list[Row] = []
    for model in study.models():
        clusters, asked = model.corpus.clusters, list(model.prosody_contrasts())
        sums = _sums(model, [contrast for _, contrast in asked]) if asked and not model.corpus.imported else {}
        for keys, contrast in asked:
            with or_skipped(rows, keys):
                if model.corpus.imported:
                    raise NotApplicable("an import has no surprisal per symbol")
                common = keys | {"n": len(clusters.cluster)} | model.pointwise(contrast).origin
                rows += [
                    common | {"by": by, "category": name} | clusters.from_sums(values[:, None], clusters.sizes).cells()
                    for (own, by, name), values in sums.items()
                    if own == contrast and values.any()
                ]
    return rows
