"""The whole run as the rules see it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from prosyntax.config.conditions import Condition
from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.planning.corpus import CorpusPlan
from prosyntax.planning.corpus_set import CorpusSet
from prosyntax.planning.feature_plan import FeaturePlan
from prosyntax.planning.probing_plan import ProbingPlan
from prosyntax.planning.settings import (
    Settings,
)
from prosyntax.planning.training_plan import TrainingPlan


def any_of(names: Iterable[str]) -> str:
    """A wildcard constraint that admits just these names, or nothing if there are none."""
    return "|".join(map(re.escape, names)) or "(?!)"


class Plan(CorpusSet):
    """The corpora, the plans of their `features`, `probing` and `training`, and the study that the tables make."""

    def __init__(self, config: Mapping[str, Any], is_main_process: bool = True) -> None:
        super().__init__(config, is_main_process)
        self.features, self.probing, self.training = FeaturePlan(self), ProbingPlan(self), TrainingPlan(self)
        self.own_files.update(self.probing.own_files)

    def check(self) -> None:
        """Stop at whatever is already known to be wrong."""
        if not (self.names or self.probing.tasks):
            raise InputError("There is nothing to do. Name a corpus in `run`, or give `probing.tasks`.")
        for corpus in self.used:
            corpus.check()
        for corpus in self.trained:
            self.features.check(corpus)
        self.probing.check()

    def corpora_that(self, attribute: str, holds: bool = True) -> str:
        """A wildcard constraint for the corpora of which an attribute of CorpusPlan holds, or not."""
        return any_of(name for name, corpus in self.by_name.items() if getattr(corpus, attribute) == holds)

    def conditions_with(self, contexts: Iterable[str], prosody: bool) -> str:
        """A wildcard constraint for the conditions that have these contexts, with or without prosody."""
        parsed = {Condition.parse(name) for corpus in self.by_name.values() for name in corpus.settings["conditions"]}
        return any_of(sorted(c.name for c in parsed if c.context in contexts and bool(c.features) == prosody))

    def surprisal_runs(self, corpus: CorpusPlan) -> list[tuple[str, str, str]]:
        matched = self.config["analysis"]["size_matched"] and len(self.trained) > 1 and corpus in self.trained
        return list(corpus.runs(matched))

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
