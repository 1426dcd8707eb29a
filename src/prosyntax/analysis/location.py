"""Where in the tree the information lies: pointwise information per symbol, summed in three ways."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from prosyntax.analysis.corpus import NotApplicable
from prosyntax.analysis.models import Decoded, Measured, Model, with_errors
from prosyntax.analysis.rows import or_skipped
from prosyntax.analysis.study import Study
from prosyntax.analysis.symbols import phrase_openings, word_positions
from prosyntax.analysis.table import CONTRAST, POINTWISE, table
from prosyntax.config.conditions import Contrast
from prosyntax.estimators.targets import OPENING, Targets
from prosyntax.files.ragged import Floats, Ints, batched, flat
from prosyntax.files.schemas import Row

_LAST_POSITION = 20


def categories(targets: Targets) -> dict[str, tuple[Ints, list[str]]]:
    """Each symbol's category, and the categories' names, for each way of summing."""
    kinds, word = targets.kinds[targets.symbols], word_positions(targets)
    positions = [*map(str, range(1, _LAST_POSITION)), f"{_LAST_POSITION}+"]
    found = {"kind": (kinds, ["opening", "closing", "tag"]), "position": (word.clip(max=_LAST_POSITION) - 1, positions)}
    if "(" not in targets.vocabulary:
        openings = np.flatnonzero(targets.kinds == OPENING)
        phrases = targets.symbols[phrase_openings(targets)]
        found["label"] = np.searchsorted(openings, phrases), [targets.vocabulary[at][1:] for at in openings]
    return found


def _lists(model: Model, contrast: Contrast) -> list[pa.ChunkedArray]:
    """A value for each word, or a decoder's surprisal of each symbol without the feature and with it."""
    if isinstance(model, Measured):
        return [model.read(contrast, ["word_nats"])["word_nats"]]
    assert isinstance(model, Decoded)
    files = map(model.file, (contrast.given, contrast.condition))
    return [model.corpus.read(file, ["symbol_nats"])["symbol_nats"] for file in files]


def _by_symbol(lists: Sequence[pa.ChunkedArray], sentences: list[int], own: Targets) -> Floats:
    """A word's information lies at its first symbol."""
    first, *second = (flat(values.slice(sentences[0], len(sentences))).astype(float) for values in lists)
    if second:
        return first - second[0]
    gain = np.zeros(len(own.symbols))
    gain[own.advance > 0] = first
    return gain


def information_by_word(model: Model, contrast: Contrast) -> Floats:
    """The pointwise information of each word of the corpus, in order."""
    targets, lists = model.corpus.targets(model.structure), _lists(model, contrast)
    found = []
    for sentences in batched(range(len(targets.lengths))):
        own = targets.of(np.array(sentences))
        word = np.repeat(own.word_starts, own.lengths) + word_positions(own) - 1
        found.append(np.bincount(word, _by_symbol(lists, sentences, own), own.n_words.sum()))
    return np.concatenate(found)


def _sums(model: Model, contrasts: Sequence[Contrast]) -> dict[tuple[Contrast | None, str, str], Floats]:
    """Each cell's pointwise information by contrast, way of summing and category. Under None are its words."""
    targets, n_cells = model.corpus.targets(model.structure), len(model.clusters.sizes)
    lists = {contrast: _lists(model, contrast) for contrast in contrasts}
    sums: dict[tuple[Contrast | None, str, str], Floats] = defaultdict(lambda: np.zeros(n_cells))
    for sentences in batched(range(len(targets.lengths))):
        own = targets.of(np.array(sentences))
        present, cell = np.unique(model.clusters.cell[sentences], return_inverse=True)
        cell = np.repeat(cell, own.lengths)
        places = {by: (codes * len(present) + cell, names) for by, (codes, names) in categories(own).items()}
        if isinstance(model, Measured):
            del places["kind"]
        for contrast in (None, *contrasts):
            gain = _by_symbol(lists[contrast], sentences, own) if contrast else own.advance
            for by, (place, names) in places.items():
                found = np.bincount(place, gain, len(names) * len(present)).reshape(len(names), -1)
                for name, values in zip(names, found, strict=True):
                    sums[contrast, by, name][present] += values
    return sums


@table(
    "Where the information lies",
    f"{CONTRAST} by category",
    "n nats ci_low ci_high words nats_per_word",
    f"nats = mean over sentences of the sum, over the category's symbols or words, of {POINTWISE}; nats_per_word "
    "divides the corpus's sum by the `words` that reach a position",
)
def location(study: Study) -> list[Row]:
    """Nats per sentence, so that the rows of one way of summing add up to the information."""
    rows: list[Row] = []
    for model in study.models():
        asked, size = list(model.prosody_contrasts()), len(model.corpus.covariates)
        sums = _sums(model, [contrast for _, contrast in asked]) if asked and not model.corpus.imported else {}
        for keys, contrast in asked:
            with or_skipped(rows, keys):
                if model.corpus.imported:
                    raise NotApplicable("an import has no surprisal per symbol")
                sample, lengths = model.pointwise(contrast), model.corpus.covariate("n_words")
                for (own, by, name), values in sums.items():
                    if own != contrast or not values.any():
                        continue
                    words = int(sums[None, by, name].sum())
                    errors = [float(error.mean()) * words / lengths.sum() for error in sample.errors]
                    cells = with_errors(model.clusters.from_sums(values[:, None], model.clusters.sizes), errors).cells()
                    if by == "position":
                        words = _words_at(name, lengths)
                        cells |= {"words": words, "nats_per_word": cells["nats"] * size / words}
                    rows.append(keys | {"n": size, "by": by, "category": name} | sample.origin | cells)
    return rows


def _words_at(position: str, lengths: Ints) -> int:
    reaching = (lengths - int(position.rstrip("+")) + 1).clip(min=0)
    return int(reaching.sum() if position.endswith("+") else np.count_nonzero(reaching))
