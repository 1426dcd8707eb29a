"""The whole run as the rules see it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from prosyntax import layout
from prosyntax.conditions import Condition
from prosyntax.errors import InputError
from prosyntax.estimators.registry import ESTIMATORS
from prosyntax.pipeline.config import (
    CALIBRATION,
    Settings,
    corpora_to_run,
    corpus_settings,
    supporting_corpora,
    validated,
)
from prosyntax.pipeline.corpus_plan import CorpusPlan
from prosyntax.pipeline.feature_plan import FeaturePlan
from prosyntax.pipeline.own_files import external_sha256
from prosyntax.pipeline.probing_plan import ProbingPlan
from prosyntax.variants import MATCHED, split_variant


def any_of(names: Iterable[str]) -> str:
    """A wildcard constraint that admits just these names, or nothing if there are none."""
    return "|".join(map(re.escape, names)) or "(?!)"


class Plan:
    """`used` corpora are those that are `running` and those that serve them. `plan[name]` is a corpus's own plan."""

    def __init__(self, config: Mapping[str, Any], is_main_process: bool = True) -> None:
        self.config = validated(config)
        self.names = corpora_to_run(self.config)
        self.calibration_names = [CALIBRATION + name for name in self.config["calibration"]["corpora"]]
        used = list(dict.fromkeys([*self.names, *supporting_corpora(self.config, self.names)]))
        self.corpora = {
            name: CorpusPlan(corpus_settings(self.config, name), is_main_process)
            for name in (*used, *self.calibration_names)
        }
        self.used = [self[name] for name in used]
        self.running = [self[name] for name in self.names]
        self.trained = [corpus for corpus in self.running if not corpus.is_imported]
        self.features, self.probing = FeaturePlan(self), ProbingPlan(self)
        self.own_files = {path for corpus in self.used for path in corpus.own_files.values()} | {
            *self.probing.own_files
        }
        self._sha256 = cache(external_sha256)

    def check(self) -> None:
        """Stop at whatever is already known to be wrong."""
        if not (self.names or self.probing.tasks):
            raise InputError("There is nothing to do. Name a corpus in `run`, or give `probing.tasks`.")
        for corpus in self.used:
            corpus.check()
        for corpus in self.trained:
            self.features.check(corpus)
        self.probing.check()

    def __getitem__(self, name: str) -> CorpusPlan:
        return self.corpora[name]

    def corpora_that(self, attribute: str, holds: bool = True) -> str:
        """A wildcard constraint for the corpora of which an attribute of CorpusPlan holds, or not."""
        return any_of(name for name, corpus in self.corpora.items() if getattr(corpus, attribute) == holds)

    def conditions_with(self, contexts: Iterable[str], prosody: bool) -> str:
        """A wildcard constraint for the conditions that have these contexts, with or without prosody."""
        parsed = {Condition.parse(name) for corpus in self.corpora.values() for name in corpus.settings["conditions"]}
        return any_of(sorted(c.name for c in parsed if c.context in contexts and bool(c.features) == prosody))

    def content_of(self, files: Iterable[str | None]) -> list[str]:
        """Hashes of those files that are the user's own. They count by content, not by their time."""
        return [self._sha256(path) for path in files if path in self.own_files]

    def surprisal_runs(self, corpus: CorpusPlan) -> list[tuple[str, str, str]]:
        matched = self.config["analysis"]["size_matched"] and len(self.trained) > 1 and corpus in self.trained
        return list(corpus.runs(matched))

    def training_inputs(self, wildcards: Any) -> dict[str, list[str]]:
        """For a base model, which has a `context` wildcard, or for a condition's own model."""
        corpus = self[wildcards.corpus]
        condition = Condition.parse(wildcards.get("condition") or wildcards.context)
        files = corpus.training_inputs(wildcards.estimator, wildcards.structure, condition)
        estimator, variant = split_variant(wildcards.estimator)
        if variant == MATCHED:
            files["peers"] = [peer.file(layout.FOLDS) for peer in self.trained if peer is not corpus]
        if ESTIMATORS[estimator].nested and wildcards.get("condition"):
            files["base"] = [layout.BASE_MODEL.format(context=condition.context, **dict(wildcards.items()))]
        return files

    def training_settings(self, wildcards: Any) -> Settings:
        context = Condition.parse(wildcards.get("condition") or wildcards.context).context
        run = int(wildcards.fold), int(wildcards.repeat)
        settings = self[wildcards.corpus].training_settings(wildcards.estimator, context, *run)
        return settings | {"encoder": self.content_of(self.training_inputs(wildcards).get("encoder", []))}

    def trains_encoder(self, wildcards: Any) -> bool:
        return "encoder" in self.training_inputs(wildcards)

    def fold_scores(self, wildcards: Any) -> list[str]:
        settings = self[wildcards.corpus].settings
        return [
            layout.FOLD_SCORES.format(fold=fold, repeat=repeat, **dict(wildcards.items()))
            for repeat in range(settings["repeats"])
            for fold in range(settings["folds"])
        ]

    def study(self, names: Iterable[str]) -> Settings:
        """All that the analyses need to know besides the files; see `analysis.study.Study`."""
        corpora = {
            corpus.name: {
                "style": corpus.settings["style"],
                "synthetic": corpus.is_synthetic,
                "imported": corpus.is_imported,
                "automatic_trees": corpus.settings["trees_by"] == "parser" and not corpus.is_synthetic,
                "runs": self.surprisal_runs(corpus),
            }
            for corpus in map(self.__getitem__, names)
        }
        return {"corpora": corpora, "seed": self.config["seed"], **self.config["analysis"]}

    def study_files(self, names: Iterable[str]) -> Iterator[str]:
        for corpus in map(self.__getitem__, names):
            yield from map(corpus.file, (layout.COVARIATES, layout.ACCOUNT))
            if corpus.is_synthetic:
                yield corpus.file(layout.TRUTH)
            if not corpus.is_imported:
                yield from (corpus.file(layout.STRUCTURE, structure=name) for name in corpus.structures)
            for estimator, structure, condition in self.surprisal_runs(corpus):
                yield corpus.file(layout.SURPRISAL, estimator=estimator, structure=structure, condition=condition)

    def predictions(self) -> dict[str, list[Any]]:
        """The further keys of the run's study: one for each optional table that it has, with that table's jobs."""
        jobs = {
            "events": self.features.evaluated(),
            "reconstruction": self.probing.masks,
            "probes": self.probing.probes(),
        }
        return {table: own for table, own in jobs.items() if own}  # type: ignore[misc]

    def result_files(self) -> list[str]:
        """All that the tables are computed from."""
        return [
            *self.study_files(self.names),
            *(layout.OUTCOMES.format(**job) for job in self.features.evaluated()),
            *(layout.RECONSTRUCTION.format(mask=mask) for mask in self.probing.masks),
            *(layout.PROBE_ANSWERS.format(**job) for job in self.probing.probes()),
        ]

    def figures(self) -> list[str]:
        """A name with a dot is one corpus's figure."""
        kinds = ["location", *["learning_curve"] * self.config["analysis"]["learning_curve"]]
        own = [f"{kind}.{corpus.name}" for kind in kinds for corpus in self.trained]
        return [*["entropy", "information"] * bool(self.names), *(f"pointwise.{name}" for name in self.names), *own]
