"""Differences in information between groups, between features and between corpora."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from prosyntax.analysis.corpus import NotApplicable
from prosyntax.analysis.groups import Side, grouped
from prosyntax.analysis.jackknife import Clustering
from prosyntax.analysis.matching import matching_weights, within_lengths
from prosyntax.analysis.models import Measured, Sample, with_errors
from prosyntax.analysis.rows import or_skipped
from prosyntax.analysis.study import Study
from prosyntax.analysis.table import CONTRAST, table
from prosyntax.analysis.uncertainty import Estimate
from prosyntax.config.limits import FEWEST_SPEAKERS
from prosyntax.files.ragged import Floats
from prosyntax.files.schemas import SPEAKER, Row

_MOST_GROUPS = 12


def _paired(sides: tuple[Side, Side], samples: list[Sample], weights: tuple[Floats, Floats]) -> Estimate:
    """Where speakers are on both sides, what each adds to one side's mean less what they add to the other's."""
    means = [float(np.average(sample.per_sentence, weights=own)) for sample, own in zip(samples, weights, strict=True)]
    signed = np.concatenate([samples[0].per_sentence - means[0], means[1] - samples[1].per_sentence])
    ways = [np.concatenate(way) for way in zip(sides[0].ways, sides[1].ways, strict=True)]
    # Each side has half of the weight.
    found = Clustering(ways).estimate(2 * signed, np.concatenate(weights))
    errors = [float(np.average(e, weights=own)) for s, own in zip(samples, weights, strict=True) for e in s.errors]
    return with_errors(Estimate(means[0] - means[1], found.parts), errors)


def matched_difference(first: Side, second: Side, in_one_corpus: bool) -> Row:
    sides, weights = (first, second), matching_weights(first.lengths, second.lengths)
    samples = [within_lengths(side.sample, side.lengths, own) for side, own in zip(sides, weights, strict=True)]
    means = [s.mean(Clustering(side.ways), own) for side, s, own in zip(sides, samples, weights, strict=True)]
    cells: Row = {"n": round(weights[0].sum()), "first_nats": means[0].mean, "second_nats": means[1].mean}
    cells["sources"] = list(dict.fromkeys(first.sample.sources + second.sample.sources))
    if few := [side.name for side in sides if side.n_speakers < FEWEST_SPEAKERS]:
        note = f"no test, since {few[0]} has under {FEWEST_SPEAKERS} speakers"
        return cells | {"difference": means[0].mean - means[1].mean, "note": note}
    shares_speakers = in_one_corpus and len(np.intersect1d(first.ways[0], second.ways[0])) > 0
    return cells | (_paired(sides, samples, weights) if shares_speakers else means[0] - means[1]).cells("difference")


def _between_groups(study: Study, rows: list[Row]) -> None:
    for keys, sides in (found for corpus in study.corpora for found in grouped(corpus) if found[0]["by"] != SPEAKER):
        with or_skipped(rows, keys):
            if len(sides) > _MOST_GROUPS:
                raise NotApplicable(f"{keys['by']} has over {_MOST_GROUPS} groups to compare in pairs")
            for first, second in combinations(sides, 2):
                with or_skipped(rows, named := keys | {"first": first.name, "second": second.name}):
                    rows.append(named | matched_difference(first, second, in_one_corpus=True))


def _between_features(model: Measured) -> Iterator[Row]:
    """They are measured on the same sentences, so the lengths are the same."""
    single = [(keys, own) for keys, own in model.contrasts() if "+" not in own.feature]
    for (keys, first), (_, second) in combinations(single, 2):
        if first.given == second.given:
            one, other = model.pointwise(first), model.pointwise(second)
            named = keys | {"feature": None, "by": "feature", "first": first.feature, "second": second.feature}
            means = {
                "n": len(one.values),
                "first_nats": float(one.values.mean()),
                "second_nats": float(other.values.mean()),
            }
            yield named | means | (one - other).mean(model.clusters).cells("difference") | (one - other).origin


def _between_corpora(models: list[Measured], rows: list[Row]) -> None:
    alike = defaultdict(list)
    for model in models:
        corpus = model.corpus
        for keys, contrast in model.contrasts():
            speakers, lengths = corpus.account["speakers"] or 0, corpus.covariate("n_words")
            side = Side(corpus.name, model.pointwise(contrast), lengths, speakers, corpus.ways)
            alike[model.estimator, model.structure, contrast].append((keys, side))
    for (keys, first), (other, second) in (pair for own in alike.values() for pair in combinations(own, 2)):
        named = keys | {"corpus": None, "by": "corpus", "first": first.name, "second": second.name}
        named["synthetic"] = keys["synthetic"] or other["synthetic"]
        with or_skipped(rows, named):
            rows.append(named | matched_difference(first, second, in_one_corpus=False))


def holm(p_values: Floats) -> Floats:
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return adjusted


@table(
    "Differences between groups, features and corpora",
    f"{CONTRAST} by first second",
    "n first_nats second_nats difference ci_low ci_high p_cluster p_adjusted",
    "difference = first_nats - second_nats, with each sentence length weighted alike on both sides; p_adjusted is "
    "Holm's, over all the tests of this table",
    since=2,
)
def contrasts(study: Study) -> list[Row]:
    rows: list[Row] = []
    models = [model for model in study.models() if isinstance(model, Measured)]
    _between_groups(study, rows)
    rows += [row for model in models for row in _between_features(model)]
    _between_corpora(models, rows)
    tested = [row for row in rows if "p_cluster" in row]
    for row, adjusted in zip(tested, holm(np.array([row["p_cluster"] for row in tested])), strict=True):
        row["p_adjusted"] = float(adjusted)
    return rows
