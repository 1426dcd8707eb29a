"""Entropies, and the information that their differences estimate."""

from itertools import combinations

import numpy as np

from prosyntax.analysis.rows import information_cells, or_skipped
from prosyntax.analysis.study import Model, NotApplicable, Study
from prosyntax.analysis.table import CONTRAST, MODEL, table
from prosyntax.config.conditions import Condition, Contrast
from prosyntax.config.training_sizes import SHARES, split_variant
from prosyntax.files.ragged import Floats
from prosyntax.files.schemas import Row

_ABOUT_AUTOMATIC_TREES = {
    "text": "the trees are a parser's, so this is only what prosody tells of punctuation and case",
    "punctuated_text": "the trees are a function of this text, so the true value is zero",
}


@table(
    "Entropy",
    f"{MODEL} condition",
    "n nats ci_low ci_high true_nats",
    "nats = mean over held-out sentences of -log p(structure | condition)",
)
def entropy(study: Study) -> list[Row]:
    rows = []
    for model in study.models():
        for condition in model.conditions:
            sample = model.surprisal(condition)
            cells = model.corpus.clusters.estimate(sample.values).cells()
            own = {"condition": condition, "n": len(sample.values), "true_nats": model.true_entropy(condition)}
            rows.append(model.keys | own | cells | sample.origin)
    return rows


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
    "n nats ci_low ci_high uncertainty_coefficient p_cluster p_wilcoxon rank_biserial true_nats",
    "nats = H(S | given) - H(S | given, feature); uncertainty_coefficient = nats / H(S | given)",
)
def information(study: Study) -> list[Row]:
    rows: list[Row] = []
    for model in study.models():
        for keys, contrast in model.contrasts():
            with or_skipped(rows, keys):
                row = keys | information_cells(model, contrast) | signed_rank(model.pointwise(contrast).per_sentence)
                row["true_nats"] = model.true_entropy(contrast.given) - model.true_entropy(contrast.condition)
                row["note"] = _ABOUT_AUTOMATIC_TREES.get(contrast.given) if model.corpus.automatic_trees else None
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
        for joint in (c for c in map(Condition.parse, model.conditions) if len(c.features) == 2):
            first, second = (Condition(joint.context, part).name for part in combinations(joint.features, 1))
            keys = model.keys | {"feature": joint.feature_name, "given": joint.context}
            with or_skipped(rows, keys):
                alone = model.surprisal(joint.context) - model.surprisal(first)
                shared = alone - (model.surprisal(second) - model.surprisal(joint.name))
                cells = model.corpus.clusters.estimate(shared.values).cells()
                rows.append(keys | {"n": len(shared.values)} | cells | shared.origin)
    return rows


def _share(part: Model, full: Model, contrast: Contrast) -> Row:
    """A ratio of means, with its interval by the delta method."""
    above, below = part.pointwise(contrast), full.pointwise(contrast)
    whole = full.corpus.clusters.estimate(below.values).cells()
    if not whole.get("ci_low", 0) > 0:
        raise NotApplicable("the full parse's information is not clearly above zero")
    ratio = above.values.mean() / whole["nats"]
    linearised = ratio + (above.values - ratio * below.values) / whole["nats"]
    cells = {"n": len(linearised), "nats": float(above.values.mean()), "full_nats": whole["nats"]}
    return cells | full.corpus.clusters.estimate(linearised).cells("share") | (above - below).origin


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
    "nats = H(S | given) - H(S | given, feature), both trained on this share of the sentences",
)
def learning_curve(study: Study) -> list[Row]:
    rows = []
    for variant, share in (*SHARES.items(), ("", 1.0)) if study.design.learning_curve else ():
        for model in (m for m in study.models(variant) if not m.corpus.imported):
            for keys, contrast in model.contrasts():
                place = {"estimator": split_variant(model.estimator)[0], "training_share": share}
                entropy_nats = float(model.surprisal(contrast.condition).values.mean())
                rows.append(keys | place | information_cells(model, contrast) | {"entropy_nats": entropy_nats})
    return rows
