"""The result tables: their columns, and what their cells mean."""

from collections.abc import Collection
from dataclasses import dataclass

_MODEL = "corpus estimator structure"
_CONTRAST = f"{_MODEL} feature given"
_INTERVAL = "ci_low ci_high"
_HOW_INTERVALS_ARE_MADE = "; the interval is t on the variance of a bootstrap over groups"
_POINTWISE = "pointwise information = surprisal(given) - surprisal(given, feature)"


@dataclass(frozen=True)
class TableKind:
    """`keys` name a row. Every table ends with `converged`, `synthetic` and `note`."""

    title: str
    key_names: str
    value_names: str
    definition: str
    is_optional: bool = False
    """Such a table scores predictions, and is made only if the study has a key of its name."""

    @property
    def formula(self) -> str:
        intervals = _HOW_INTERVALS_ARE_MADE + " plus that of training" * (not self.is_optional)
        return self.definition + intervals * ("ci_low" in self.columns)

    @property
    def keys(self) -> list[str]:
        return self.key_names.split()

    @property
    def columns(self) -> list[str]:
        return [*self.keys, *self.value_names.split(), "converged", "synthetic", "note"]


TABLES = {
    "information": TableKind(
        "Information",
        _CONTRAST,
        f"n nats {_INTERVAL} uncertainty_coefficient p_cluster p_wilcoxon rank_biserial true_nats",
        "nats = H(S | given) - H(S | given, feature); uncertainty_coefficient = nats / H(S | given)",
    ),
    "entropy": TableKind(
        "Entropy",
        f"{_MODEL} condition",
        f"n nats {_INTERVAL} true_nats",
        "nats = mean over held-out sentences of -log p(structure | condition)",
    ),
    "corpus_statistics": TableKind(
        "Corpora",
        "corpus",
        "style sentences left_out speakers grouping groups words full_tokens brackets_tokens depth disfluent_share",
        "counts, and means over the sentences that are kept",
    ),
    "structure_share": TableKind(
        "Share of the full parse's information",
        _CONTRAST,
        f"n nats full_nats share {_INTERVAL}",
        "share = I(structure; feature | given) / I(full; feature | given)",
    ),
    "redundancy": TableKind(
        "Redundancy between two features",
        _CONTRAST,
        f"n nats {_INTERVAL} p_cluster",
        "nats = I(S; A | given) + I(S; B | given) - I(S; A, B | given)",
    ),
    "correlations": TableKind(
        "Pointwise information against length and depth",
        f"{_CONTRAST} against",
        f"n r {_INTERVAL} p_cluster p_pearson",
        f"r = Pearson's correlation of `against` with {_POINTWISE}",
    ),
    "pointwise_bins": TableKind(
        "Pointwise information at each length and depth",
        f"{_CONTRAST} against value",
        f"n nats {_INTERVAL}",
        f"nats = mean, where `against` is `value`, of {_POINTWISE}",
    ),
    "style_matching": TableKind(
        "Spontaneous less planned speech, at matched lengths",
        "corpus planned estimator structure feature given",
        f"n spontaneous_nats planned_nats difference {_INTERVAL} p_cluster resample_sd",
        f"means over resamples with equally many sentences of each length, of {_POINTWISE}",
    ),
    "disfluency": TableKind(
        "Fluent and disfluent sentences",
        f"{_CONTRAST} matched_on subset",
        f"n words nats {_INTERVAL} uncertainty_coefficient",
        f"nats = mean over the subset, or over its length-matched resamples, of {_POINTWISE}",
    ),
    "disfluency_regression": TableKind(
        "Length against length plus fluency",
        _CONTRAST,
        "n r2_length r2_length_fluency delta_r2 length_slope length_se disfluent_nats disfluent_se p_cluster",
        f"least squares, with errors clustered by the folds' groups, of {_POINTWISE}",
    ),
    "location": TableKind(
        "Where the information lies",
        f"{_CONTRAST} by category",
        f"n nats {_INTERVAL}",
        f"nats = mean over sentences of the sum, over the category's symbols, of {_POINTWISE}",
    ),
    "learning_curve": TableKind(
        "Learning curve",
        f"{_CONTRAST} training_share",
        f"n nats {_INTERVAL} entropy_nats",
        "nats = H(S | given) - H(S | given, feature), both trained on this share of the sentences",
    ),
    "leakage": TableKind(
        "Probability leakage",
        f"{_MODEL} condition",
        "n illegal_mass ill_formed_mass inflation_nats",
        "masses are means per step; inflation_nats = mean over sentences of the sum of -log(1 - leak)",
    ),
    "events": TableKind(
        "Prosodic events, on held-out speakers",
        "corpus event predictor",
        f"trained_on n speakers accuracy {_INTERVAL} f1 f1_low f1_high majority_accuracy",
        "over labelled words, without sentence ends for boundaries; f1 is the event's, or for types their mean",
        is_optional=True,
    ),
    "reconstruction": TableKind(
        "Masked frames of held-out speakers",
        "mask stream predictor",
        f"n speakers nats {_INTERVAL} accuracy",
        "nats = mean over masked frames of -log p(code); accuracy = share with the right code",
        is_optional=True,
    ),
    "probes": TableKind(
        "Probes of representations, on held-out speakers",
        "task corpus probe representation metric",
        f"n speakers value {_INTERVAL} published published_corpus",
        "ser = mean of 100 |true - counted| / true; wa = accuracy; ua = mean recall; published is cited, not computed",
        is_optional=True,
    ),
    "published": TableKind(
        "Beside the published figures",
        "table column corpus estimator structure condition feature given against matched_on subset",
        "this_run published published_corpus published_in",
        "this_run is that cell of that table; published is cited, not computed",
    ),
}
PAPER_TABLES = ("table1", "table2", "table3", "table4")


def tables_of(study: Collection[str]) -> dict[str, TableKind]:
    """The tables of a study with these keys."""
    return {name: kind for name, kind in TABLES.items() if not kind.is_optional or name in study}
