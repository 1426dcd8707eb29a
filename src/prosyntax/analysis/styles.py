"""Spontaneous against planned speech, with sentence lengths matched exactly."""

from collections.abc import Iterator
from itertools import product

from prosyntax.analysis.corpus import Corpus, NotApplicable
from prosyntax.analysis.matching import Matched, match_lengths, within_lengths
from prosyntax.analysis.models import Decoded, Model
from prosyntax.analysis.rows import or_skipped
from prosyntax.analysis.study import Study
from prosyntax.analysis.table import POINTWISE, table
from prosyntax.analysis.uncertainty import Estimate
from prosyntax.config.conditions import Contrast
from prosyntax.config.training_sizes import MATCHED, split_variant
from prosyntax.files.schemas import Row

_LARGEST_SIZE_RATIO = 1.1


def _estimate(model: Model, contrast: Contrast, matched: Matched) -> Estimate:
    within = within_lengths(model.pointwise(contrast), model.corpus.covariate("n_words"), matched.weights)
    return within.mean(model.clusters, matched.weights)


def _counterparts(study: Study, spontaneous: Corpus, planned: Corpus) -> Iterator[tuple[Model, Model]]:
    models = [*study.models(), *study.models(MATCHED)]
    for first, second in product(*([m for m in models if m.corpus is side] for side in (spontaneous, planned))):
        if (first.estimator, first.structure) == (second.estimator, second.structure):
            yield first, second


def _require_equal_sizes(models: tuple[Model, Model]) -> None:
    """A decoder recovers more from more data. Only an interval on the information counts that."""
    smaller, larger = sorted(model.corpus.folds.distinct for model in models)
    is_matched = split_variant(models[0].estimator)[1] == MATCHED
    if isinstance(models[0], Decoded) and not is_matched and larger > _LARGEST_SIZE_RATIO * smaller:
        raise NotApplicable("a decoder is compared only at equal training sizes, as `analysis.size_matched` gives")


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
                for models in _counterparts(study, spontaneous, planned)
                for keys, contrast in models[0].prosody_contrasts()
                if contrast in models[1].asked()
            ]
            if not shared:
                raise NotApplicable("the corpora have no estimator, structure and feature in common")
            for models, keys, contrast in shared:
                with or_skipped(rows, keys | pair):
                    if design.format > 1:
                        _require_equal_sizes(models)
                    rows.append(keys | pair | _compare(models, contrast, sides))
    return rows or [{"note": "skipped: it needs a corpus of each `style`, spontaneous and planned"}]
