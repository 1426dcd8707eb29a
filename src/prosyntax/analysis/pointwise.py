"""Pointwise information against a sentence's length and its tree's depth (the paper's section 6)."""

from itertools import product

import numpy as np

from prosyntax.analysis.corpus import NotApplicable
from prosyntax.analysis.rows import or_skipped
from prosyntax.analysis.study import Study
from prosyntax.analysis.table import CONTRAST, POINTWISE, table
from prosyntax.files.schemas import Row

AGAINST = ("n_words", "depth")
_FEWEST_IN_BIN = 20


@table(
    "Pointwise information against length and depth",
    f"{CONTRAST} against",
    "n r ci_low ci_high p_cluster p_pearson",
    f"r = Pearson's correlation of `against` with {POINTWISE}",
)
def correlations(study: Study) -> list[Row]:
    """Pearson's r. `p_pearson` takes sentences as independent, as the paper does."""
    from scipy import stats

    rows: list[Row] = []
    for model in study.models():
        for (keys, contrast), against in product(model.prosody_contrasts(), AGAINST):
            with or_skipped(rows, keys | {"against": against}):
                sample, covariate = model.pointwise(contrast), model.corpus.covariate(against)
                if not (np.ptp(covariate) and np.ptp(sample.per_sentence)):
                    raise NotApplicable(f"{against} or the information does not vary")
                r, p = stats.pearsonr(covariate, sample.per_sentence)
                x, y = stats.zscore(covariate), stats.zscore(sample.per_sentence)
                # Each sentence's influence on r, so that r's interval is that of a mean.
                influence = r + x * y - r * (x**2 + y**2) / 2
                cells = model.clusters.estimate(influence[:, None]).cells("r")
                rows.append(keys | {"against": against, "n": len(x), "p_pearson": float(p)} | cells | sample.origin)
    return rows


@table(
    "Pointwise information at each length and depth",
    f"{CONTRAST} against value",
    "n nats ci_low ci_high",
    f"nats = mean, where `against` is `value`, of {POINTWISE}",
)
def pointwise_bins(study: Study) -> list[Row]:
    """The mean at each length and depth that enough sentences have."""
    rows: list[Row] = []
    for model in study.models():
        for (keys, contrast), against in product(model.prosody_contrasts(), AGAINST):
            with or_skipped(rows, keys | {"against": against}):
                sample, covariate = model.pointwise(contrast), model.corpus.covariate(against)
                counts = np.bincount(covariate)
                if counts.max() < _FEWEST_IN_BIN:
                    raise NotApplicable(f"no value of {against} has {_FEWEST_IN_BIN} sentences")
                for value in np.flatnonzero(counts >= _FEWEST_IN_BIN).tolist():
                    cells = sample.mean(model.clusters, covariate == value).cells()
                    place = {"against": against, "value": value, "n": int(counts[value])}
                    rows.append(keys | place | cells | sample.origin)
    return rows
