"""Entropies, and the information that their differences estimate."""

import numpy as np

from prosyntax.analysis.corpus import NotApplicable
from prosyntax.analysis.models import Decoded, Model
from prosyntax.analysis.rows import information_cells, or_skipped
from prosyntax.analysis.study import Study
from prosyntax.analysis.table import CONTRAST, MODEL, table
from prosyntax.config.conditions import Condition, Contrast
from prosyntax.config.training_sizes import SHARES, split_variant
from prosyntax.files.ragged import Floats
from prosyntax.files.schemas import Row

NO_FINDING, NULL = "NO FINDING", "the trees are a function of this text, so the true value is zero"
_ABOUT_AUTOMATIC_TREES = {
    "text": "the trees are a parser's, so this is only what prosody tells of punctuation and case",
    "punctuated_text": NULL,
}


@table(
    "Entropy",
    f"{MODEL} condition",
    "n nats ci_low ci_high true_nats",
    "nats = mean over held-out sentences of -log p(structure | condition)",
)
def entropy(study: Study) -> list[Row]:
    rows = []
    for model in study.decoders():
        for condition in model.conditions:
            sample = model.surprisal(condition)
            cells = model.clusters.estimate(sample.values).cells()
            own = {"condition": condition, "n": len(sample.values), "true_nats": model.true_entropy(condition)}
            rows.append(model.keys | own | cells | sample.origin)
    return rows


def _against_null(model: Decoded, contrast: Contrast, row: Row) -> Row:
    """Withdraw the interval and tests of a text cell that the decoder's error where the truth is zero could explain."""
    null = Condition.parse(contrast.condition).null
    if contrast.given != "text" or null.name not in model.conditions or model.corpus.design.format == 1:
        return {}
    sample = model.pointwise(Contrast(contrast.feature, null.context, null.name))
    found, checked = sample.mean(model.clusters).cells(), {"sources": [*row["sources"], *sample.sources]}
    if not (found.get("ci_low", 0) > 0 or 0 < row.get("ci_low", 0) <= found["nats"]):
        return checked
    note = (
        f"{NO_FINDING}: given the punctuated text, where the truth is zero, this decoder recovers {found['nats']:.2f}"
    )
    return (
        checked
        | dict.fromkeys(("ci_low", "ci_high", "uncertainty_low", "uncertainty_high", "p_cluster", "p_wilcoxon"))
        | {"note": note}
    )


def signed_rank(differences: Floats) -> Row:
    """Wilcoxon's two-sided test, which takes sentences as independent, and its effect size."""
    from scipy import stats

    n = np.count_nonzero(differences)
    if not n:
        return {}
    result = stats.wilcoxon(differences, alternative="greater", method="asymptotic")
    return {
        "p_wilcoxon": float(2 * stats.norm.sf(abs(result.zstatistic))),
        "rank_biserial": float(4 * result.statistic / (n * (n + 1)) - 1),
    }


@table(
    "Information",
    CONTRAST,
    "n nats ci_low ci_high nats_per_word uncertainty_coefficient uncertainty_low uncertainty_high p_cluster "
    "p_wilcoxon rank_biserial true_nats",
    "for reverse, nats = mean of log p(feature | S, given) - log p(feature | given), plus the cost of learning; a "
    "decoder recovers H(S | given) - H(S | given, feature); uncertainty_coefficient = nats / a decoder's H(S | given)",
)
def information(study: Study) -> list[Row]:
    rows: list[Row] = []
    for model in study.models():
        for keys, contrast in model.contrasts():
            with or_skipped(rows, keys):
                row = keys | information_cells(model, contrast)
                row["true_nats"] = model.true_entropy(contrast.given) - model.true_entropy(contrast.condition)
                if isinstance(model, Decoded):
                    row |= signed_rank(model.pointwise(contrast).per_sentence)
                    if model.corpus.automatic_trees:
                        row |= {"note": _ABOUT_AUTOMATIC_TREES.get(contrast.given)}
                        row |= _against_null(model, contrast, row)
                rows.append(row)
    return rows


@table(
    "Redundancy between two features",
    CONTRAST,
    "n nats ci_low ci_high p_cluster",
    "nats = I(S; A | given) + I(S; B | given) - I(S; A, B | given)",
)
def redundancy(study: Study) -> list[Row]:
    """I(S;A|C) + I(S;B|C) - I(S;A,B|C), for each joint condition of two features."""
    rows: list[Row] = []
    for model in study.models():
        for joint, given in model.redundancies():
            keys = model.keys | {"feature": joint.feature_name, "given": given}
            with or_skipped(rows, keys):
                shared = model.redundancy(joint, given)
                rows.append(keys | {"n": len(shared.values)} | shared.mean(model.clusters).cells() | shared.origin)
    return rows


def _share(part: Model, full: Model, contrast: Contrast) -> Row:
    above, below = part.pointwise(contrast), full.pointwise(contrast)
    whole = below.mean(full.clusters).cells()
    if not whole.get("ci_low", 0) > 0:
        raise NotApplicable("the full parse's information is not clearly above zero")
    cells = {"n": len(above.values), "nats": float(above.values.mean()), "full_nats": whole["nats"]}
    return cells | full.ratio(above, below).cells("share") | (above - below).origin


@table(
    "Share of the full parse's information",
    CONTRAST,
    "n nats full_nats share ci_low ci_high",
    "share = I(structure; feature | given) / I(full; feature | given)",
)
def structure_share(study: Study) -> list[Row]:
    """The share of the full parse's information that each poorer structure carries."""
    rows: list[Row] = []
    models = {(m.corpus, m.estimator, m.structure): m for m in study.models()}
    for (corpus, estimator, structure), model in models.items():
        if structure == "full":
            continue
        for keys, contrast in model.prosody_contrasts():
            with or_skipped(rows, keys):
                if (corpus, estimator, "full") not in models:
                    raise NotApplicable("the structure `full` was not run")
                rows.append(keys | _share(model, models[corpus, estimator, "full"], contrast))
    return rows or [{"note": "skipped: it needs a prosodic feature, `full` and another structure"}]


@table(
    "Learning curve",
    f"{CONTRAST} training_share",
    "n nats ci_low ci_high entropy_nats",
    "nats as in the table information, with every model trained on this share of the sentences",
)
def learning_curve(study: Study) -> list[Row]:
    rows = []
    for variant, share in (*SHARES.items(), ("", 1.0)) if study.design.learning_curve else ():
        for model in (m for m in study.models(variant) if not m.corpus.imported):
            for keys, contrast in model.contrasts():
                place = {"estimator": split_variant(model.estimator)[0], "training_share": share}
                if isinstance(model, Decoded):
                    place["entropy_nats"] = float(model.surprisal(contrast.condition).values.mean())
                rows.append(keys | place | information_cells(model, contrast))
    return rows
