"""The inputs and settings of the training jobs."""

from typing import Any

from prosyntax.config.conditions import TEXTS, Condition
from prosyntax.config.training_sizes import MATCHED, SHARES, split_variant
from prosyntax.estimators.registry import ESTIMATORS
from prosyntax.files import layout
from prosyntax.planning.corpus_set import CorpusSet
from prosyntax.planning.settings import SCRATCH, Settings

_ONLY_FOR_TEXT = ("text_width", "fine_tune")
"""Without text, these would change nothing but the need to run again."""


def _condition(wildcards: Any) -> Condition:
    """A base model has a `context` in place of a `condition`."""
    return Condition.parse(wildcards.get("condition") or wildcards.context)


class TrainingPlan:
    """Answers the rules of workflow/rules/train.smk. Each method takes a rule's wildcards."""

    def __init__(self, corpora: CorpusSet) -> None:
        self.corpora = corpora

    def inputs(self, wildcards: Any) -> dict[str, list[str]]:
        """The files that `estimators.inputs.load_problem` reads, and the `base` model."""
        corpus, condition = self.corpora[wildcards.corpus], _condition(wildcards)
        estimator, variant = split_variant(wildcards.estimator)
        kind, context = ESTIMATORS[estimator], corpus.file(layout.CONTEXT, context=condition.context)
        files = {
            "folds": [corpus.file(layout.FOLDS)],
            "structure": [corpus.file(layout.STRUCTURE, structure=wildcards.structure)],
            "features": [corpus.file(layout.FEATURE, feature=feature) for feature in condition.features],
        }
        if condition.context == "lexical":
            files["lexical"] = [context]
        if condition.context in TEXTS:
            files["words"] = [context]
        encodes_text = condition.context in TEXTS and corpus.settings["text_encoder"] != SCRATCH
        if kind.pretrained or (encodes_text and corpus.settings["compact"]["fine_tune"]):
            files["encoder"] = [corpus.text_encoder]
        elif encodes_text:
            files["states"] = [corpus.file(layout.TEXT_STATES, context=condition.context)]
        if variant == MATCHED:
            files["peers"] = [peer.file(layout.FOLDS) for peer in self.corpora.trained if peer is not corpus]
        if kind.nested and wildcards.get("condition"):
            files["base"] = [layout.BASE_MODEL.format(context=condition.context, **dict(wildcards.items()))]
        return files

    def settings(self, wildcards: Any) -> Settings:
        settings, context = self.corpora[wildcards.corpus].settings, _condition(wildcards).context
        estimator, variant = split_variant(wildcards.estimator)
        fold, repeat = int(wildcards.fold), int(wildcards.repeat)
        return {
            "estimator": estimator,
            "model": {k: v for k, v in settings[estimator].items() if context in TEXTS or k not in _ONLY_FOR_TEXT},
            "context": context,
            "fold": fold,
            "repeat": repeat,
            "training_share": SHARES.get(variant, 1),
            "split_seed": settings["seed"],
            "seed": 2 * ((settings["seed"] * 100 + repeat) * 100 + fold),
            "encoder": self.corpora.content_of(self.inputs(wildcards).get("encoder", [])),
        }

    def trains_encoder(self, wildcards: Any) -> bool:
        return "encoder" in self.inputs(wildcards)

    def fold_scores(self, wildcards: Any) -> list[str]:
        settings = self.corpora[wildcards.corpus].settings
        return [
            layout.FOLD_SCORES.format(fold=fold, repeat=repeat, **dict(wildcards.items()))
            for repeat in range(settings["repeats"])
            for fold in range(settings["folds"])
        ]
