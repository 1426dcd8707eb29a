"""Fluent against disfluent sentences (the paper's Table 4 and appendix C.2)."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from prosyntax.analysis.corpus import Corpus, NotApplicable
from prosyntax.analysis.matching import match_lengths
from prosyntax.analysis.rows import information_cells, or_skipped
from prosyntax.analysis.study import Study
from prosyntax.analysis.table import CONTRAST, POINTWISE, table
from prosyntax.files.ragged import Floats
from prosyntax.files.schemas import Row


def _disfluent(corpus: Corpus) -> NDArray[np.bool_]:
    disfluent = corpus.covariate("disfluent").astype(bool)
    if disfluent.all() or not disfluent.any():
        raise NotApplicable(f"no sentence is {'fluent' if disfluent.any() else 'disfluent'}")
    return disfluent


def _subsets(corpus: Corpus, control: str) -> dict[str, Floats]:
    """The sentences' weights in each subset."""
    disfluent = _disfluent(corpus)
    fluent_weights, disfluent_weights = 1.0 * ~disfluent, 1.0 * disfluent
    if control == "length":
        lengths, design = corpus.covariate("n_words"), corpus.design
        sides = match_lengths((lengths * ~disfluent, lengths * disfluent), design.matching_resamples, design.seed)
        fluent_weights, disfluent_weights = (side.weights for side in sides)
    return {"fluent": fluent_weights, "disfluent": disfluent_weights, "all": fluent_weights + disfluent_weights}


@table(
    "Fluent and disfluent sentences",
    f"{CONTRAST} matched_on subset",
    "n words nats ci_low ci_high uncertainty_coefficient",
    f"nats = mean over the subset, or over its length-matched resamples, of {POINTWISE}",
)
def disfluency(study: Study) -> list[Row]:
    rows: list[Row] = []
    subsets = cache(_subsets)
    for model in study.models():
        for control in ("none", "length"):
            for keys, contrast in model.prosody_contrasts():
                with or_skipped(rows, keys | {"matched_on": control}):
                    for subset, weights in subsets(model.corpus, control).items():
                        words = float(np.average(model.corpus.covariate("n_words"), weights=weights))
                        place = {"matched_on": control, "subset": subset, "words": words}
                        rows.append(keys | place | information_cells(model, contrast, weights))
    return rows


@table(
    "Length against length plus fluency",
    CONTRAST,
    "n r2_length r2_length_fluency delta_r2 length_slope length_se disfluent_nats disfluent_se p_cluster",
    f"least squares, with errors clustered by the folds' groups, of {POINTWISE}",
)
def disfluency_regression(study: Study) -> list[Row]:
    """Least squares of pointwise information on length, and on length and disfluency."""
    from statsmodels.regression.linear_model import OLS

    rows: list[Row] = []
    for model in study.models():
        corpus = model.corpus
        for keys, contrast in model.prosody_contrasts():
            with or_skipped(rows, keys):
                sample, lengths = model.pointwise(contrast), corpus.covariate("n_words")
                design = np.column_stack([np.ones(len(lengths)), lengths, _disfluent(corpus)])
                if np.linalg.matrix_rank(design.T @ design) < design.shape[1]:
                    raise NotApplicable("length does not vary apart from fluency")
                short = OLS(sample.per_sentence, design[:, :2]).fit()
                clustered = {"groups": np.column_stack(corpus.ways).astype(np.int64).squeeze()}
                long = OLS(sample.per_sentence, design).fit(cov_type="cluster", cov_kwds=clustered, use_t=True)
                cells = {
                    "r2_length": short.rsquared,
                    "r2_length_fluency": long.rsquared,
                    "delta_r2": long.rsquared - short.rsquared,
                    "length_slope": long.params[1],
                    "length_se": long.bse[1],
                    "disfluent_nats": long.params[2],
                    "disfluent_se": long.bse[2],
                    "p_cluster": long.pvalues[2],
                }
                rows.append(keys | {"n": len(lengths)} | {k: float(v) for k, v in cells.items()} | sample.origin)
    return rows
