"""Spontaneous against planned speech, with sentence lengths matched exactly."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from prosyntax.analysis.matching import Matched, match_lengths
from prosyntax.analysis.rows import or_skipped
from prosyntax.analysis.study import Corpus, Model, NotApplicable, Study
from prosyntax.analysis.table import POINTWISE, table
from prosyntax.analysis.uncertainty import Estimate
from prosyntax.config.conditions import Contrast
from prosyntax.config.training_sizes import MATCHED, split_variant
from prosyntax.files.schemas import Row


def _estimate(model: Model, contrast: Contrast, matched: Matched) -> Estimate:
    """Matching fixes the number at each length, so variance between lengths is taken out."""
    values, lengths = model.pointwise(contrast).values, model.corpus.covariate("n_words")
    weights, per_sentence = matched.weights, values.mean(axis=1)
    at_length = np.bincount(lengths, weights * per_sentence) / np.bincount(lengths, weights).clip(min=1e-12)
    within = values + (np.average(per_sentence, weights=weights) - at_length[lengths])[:, None]
    return model.corpus.clusters.estimate(within, weights)


def _counterparts(spontaneous: Corpus, planned: Corpus) -> Iterator[tuple[Model, Model]]:
    for first, second in product(spontaneous.models, planned.models):
        same = (first.estimator, first.structure) == (second.estimator, second.structure)
        if same and split_variant(first.estimator)[1] in ("", MATCHED):
            yield first, second


def _compare(models: tuple[Model, Model], contrast: Contrast, sides: tuple[Matched, Matched]) -> Row:
    first, second = (_estimate(model, contrast, side) for model, side in zip(models, sides, strict=True))
    samples = [model.pointwise(contrast) for model in models]
    by_resample = sides[0].means(samples[0].per_sentence) - sides[1].means(samples[1].per_sentence)
    return {
        "n": int(sides[0].drawn[0].sum()),
        "spontaneous_nats": first.mean,
        "planned_nats": second.mean,
        **(first - second).cells("difference"),
        "resample_sd": float(by_resample.std(ddof=1)),
        "sources": [*samples[0].sources, *samples[1].sources],
        "converged": all(sample.converged for sample in samples),
    }


@table(
    "Spontaneous less planned speech, at matched lengths",
    "corpus planned estimator structure feature given",
    "n spontaneous_nats planned_nats difference ci_low ci_high p_cluster resample_sd",
    f"means over resamples with equally many sentences of each length, of {POINTWISE}",
)
def style_matching(study: Study) -> list[Row]:
    rows: list[Row] = []
    design = study.design
    shortest, longest = design.matched_lengths
    by_style = ([c for c in study.corpora if c.style == style] for style in ("spontaneous", "planned"))
    for spontaneous, planned in product(*by_style):
        pair = {
            "corpus": spontaneous.name,
            "planned": planned.name,
            "synthetic": spontaneous.synthetic or planned.synthetic,
        }
        with or_skipped(rows, pair):
            first, second = (corpus.covariate("n_words") for corpus in (spontaneous, planned))
            in_range = [n * ((shortest <= n) & (n <= longest)) for n in (first, second)]
            sides = match_lengths((in_range[0], in_range[1]), design.matching_resamples, design.seed)
            shared = [
                (models, keys, contrast)
                for models in _counterparts(spontaneous, planned)
                for keys, contrast in models[0].prosody_contrasts()
                if contrast.condition in models[1].conditions
            ]
            if not shared:
                raise NotApplicable("the corpora have no estimator, structure and feature in common")
            for models, keys, contrast in shared:
                with or_skipped(rows, keys | pair):
                    rows.append(keys | pair | _compare(models, contrast, sides))
    return rows or [{"note": "skipped: it needs a corpus of each `style`, spontaneous and planned"}]
