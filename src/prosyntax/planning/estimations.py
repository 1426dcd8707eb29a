"""The models that are fitted to one corpus, as the tables' design lists them."""

from collections.abc import Iterator
from itertools import product

from prosyntax.analysis.design import Estimation, Measurement, StudiedCorpus
from prosyntax.config.conditions import Condition
from prosyntax.config.training_sizes import MATCHED, SHARES, split_variant, with_variant
from prosyntax.planning.corpus import Corpus
from prosyntax.syntax.structures import STRUCTURES

_MOST_SPEAKER_ROWS = 200
"""Each is a fit of its own, so with more speakers they are made only if `group_by` asks."""


def _measurements(corpus: Corpus, variants: list[str]) -> Iterator[Measurement]:
    structures = [name for name in corpus.structures if STRUCTURES[name].marks_words]
    for estimator, structure, condition in product(corpus.pointwise_estimators, structures, corpus.feature_sets):
        fits: list[tuple[str, str | None]] = [(with_variant(estimator, variant), None) for variant in variants]
        if asked := corpus.settings.group_by:
            speaker_rows = structure == structures[0] and corpus.index.speakers <= _MOST_SPEAKER_ROWS
            fits += [(estimator, key) for key in corpus.group_keys if key in asked or speaker_rows]
        for label, by in fits:
            controls = corpus.controls(condition, by)
            yield Measurement(estimator=label, structure=structure, condition=condition, controls=controls, by=by)


def studied(corpus: Corpus, size_matched: bool) -> StudiedCorpus:
    variants = ["", *SHARES] if corpus.config.analysis.learning_curve else [""]
    labels = [with_variant(*pair) for pair in product(corpus.decoders, variants + ([MATCHED] if size_matched else []))]
    runs = []
    for label, structure in product(["imported"] if corpus.is_imported else labels, corpus.structures):
        variant = split_variant(label)[1]
        for condition in corpus.conditions if variant else corpus.conditions + corpus.auxiliary:
            if variant != MATCHED or Condition.parse(condition).context in ("none", "length"):
                runs.append(Estimation(label, structure, condition))
    return StudiedCorpus(
        style=corpus.settings.style,
        synthetic=corpus.format.is_generated,
        imported=corpus.is_imported,
        automatic_trees=corpus.automatic_trees,
        runs=runs,
        auxiliary=corpus.auxiliary,
        measurements=[] if corpus.is_imported else list(_measurements(corpus, variants)),
    )
