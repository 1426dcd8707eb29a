"""How each feature changes with the boundary after a word. No estimator has a part in this."""

from collections.abc import Iterator

import numpy as np

from prosyntax.analysis.corpus import Corpus
from prosyntax.analysis.jackknife import Clustering
from prosyntax.analysis.study import Study
from prosyntax.analysis.symbols import phrase_openings
from prosyntax.analysis.table import table
from prosyntax.estimators.targets import CLOSING, TERMINAL, Targets
from prosyntax.files import layout
from prosyntax.files.ragged import Floats, Ints, batched, flat
from prosyntax.files.schemas import Row
from prosyntax.syntax.dependencies import LIFTED, TOP_PHRASE

STRENGTH, KIND = "strength", "kind"
STRENGTHS = ["0", "1", "2", "3", "4+", "end"]
FEWEST_WORDS = 30
_NONE = -1

Categories = dict[str, tuple[Ints, list[str]]]
"""For each way of sorting the words: each word's category or _NONE, and the categories' names."""


def _endings(targets: Targets) -> tuple[Ints, Ints]:
    """For each word, how many phrases end with it, and the opening symbol of the largest or _NONE.

    A phrase that ends inside a word ("do", "n't") does not count. In a dependency tree every word has a phrase of its
    own, so there only those of two words or more count.
    """
    kinds, begun = targets.kinds[targets.symbols], np.cumsum(targets.advance, dtype=np.int64)
    terminals, closings = np.flatnonzero(kinds == TERMINAL), np.flatnonzero(kinds == CLOSING)
    ends_word = np.append(targets.advance[terminals[1:]] > 0, True)
    closings = closings[ends_word[np.searchsorted(terminals, closings) - 1]]
    openings = phrase_openings(targets)[closings]
    if TOP_PHRASE in targets.vocabulary:
        counts = begun[closings] - begun[openings] > 1
        closings, openings = closings[counts], openings[counts]
    words = begun[closings] - 1
    largest, is_last = np.full(begun[-1], _NONE), np.diff(words, append=begun[-1]) > 0
    largest[words[is_last]] = targets.symbols[openings[is_last]]
    return np.bincount(words, minlength=begun[-1]), largest


def boundary_categories(targets: Targets) -> Categories:
    """A sentence's last word is a category of strength, and has no kind: all that is open ends there."""
    pieces = (_endings(targets.of(np.array(own))) for own in batched(range(len(targets.lengths))))
    counts, largest = map(np.concatenate, zip(*pieces, strict=True))
    labels, label_of = np.unique([name[1:].removesuffix(LIFTED) for name in targets.vocabulary], return_inverse=True)
    strength, kind = counts.clip(max=len(STRENGTHS) - 2), np.where(largest == _NONE, _NONE, label_of[largest])
    last_words = targets.word_starts + targets.n_words - 1
    strength[last_words], kind[last_words] = len(STRENGTHS) - 1, _NONE
    return {STRENGTH: (strength, STRENGTHS), KIND: (kind, labels.tolist())}


def _columns(corpus: Corpus, features: list[str]) -> Iterator[tuple[Row, str, Floats]]:
    """Each column of the features once, with its name and unit, and its file."""
    seen = set()
    for file in (corpus.file(layout.FEATURE, feature=name) for name in features):
        stored = corpus.read(file)
        for column in (column for column in stored.column_names[1:] if column not in seen):
            seen.add(column)
            encoding, _, name = column.partition(":")
            yield {"feature": name, "unit": "ms" if encoding == "ms" else None}, file, flat(stored[column])


def _rows(corpus: Corpus, features: list[str]) -> Iterator[Row]:
    targets, clusters = corpus.targets("full"), Clustering(corpus.ways)
    cell, n_cells = np.repeat(clusters.cell, targets.n_words), len(clusters.sizes)
    members = {
        (by, names[code]): np.flatnonzero(codes == code)
        for by, (codes, names) in boundary_categories(targets).items()
        for code in np.flatnonzero(np.bincount(codes[codes != _NONE]) >= FEWEST_WORDS)
    }
    for own, file, values in _columns(corpus, features):
        sources = [file, corpus.file(layout.STRUCTURE, structure="full"), corpus.file(layout.COVARIATES)]
        for (by, category), words in members.items():
            words = words[~np.isnan(values[words])]
            if len(words) >= FEWEST_WORDS:
                sums = np.bincount(cell[words], values[words], n_cells).astype(float)
                sizes = np.bincount(cell[words], minlength=n_cells)
                place = {"by": by, "category": category, "words": len(words), "sources": sources}
                yield own | place | clusters.from_sums(sums, sizes).cells("mean")


@table(
    "Each feature at each boundary",
    "corpus feature by category",
    "words mean ci_low ci_high unit",
    f"mean = the feature's mean over the words, if {FEWEST_WORDS} or more, that stand before such a boundary; "
    "`strength` counts the phrases that end with the word (in a dependency tree, those of two words or more), and is "
    "`end` for a sentence's last word; `kind` is the label of the largest of them, within the sentence",
    needs="features",
    learned=False,
)
def boundaries(study: Study) -> list[Row]:
    rows = []
    for corpus in study.corpora:
        if corpus.imported:
            found = [{"note": "skipped: an import has no trees and no prosody"}]
        elif features := study.design.features[corpus.name]:
            none = {"note": f"skipped: no kind of boundary follows {FEWEST_WORDS} words that have a value"}
            found = list(_rows(corpus, features)) or [none]
        else:
            found = [{"note": "skipped: no prosodic feature was run"}]
        rows += [{"corpus": corpus.name, "synthetic": corpus.synthetic} | row for row in found]
    return rows
