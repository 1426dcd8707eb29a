"""The jobs of the masked prosody model and of the probes."""

import os
import re
from functools import cached_property
from itertools import product
from typing import Any

from prosyntax.errors import InputError, require_known
from prosyntax.files import layout
from prosyntax.mpm.probing.names import FIXED_REPRESENTATIONS, SPEECH_MODEL, mask_of
from prosyntax.mpm.sizes import RANDOM
from prosyntax.planning.corpus import CorpusPlan
from prosyntax.planning.corpus_set import CorpusSet
from prosyntax.planning.own_files import require_path
from prosyntax.planning.settings import Settings, is_model_name
from prosyntax.prosody.registry import MPM

_SCHEDULE = ("folds", "steps", "batch_size", "learning_rate", "warm_up")
_LABELLED = ("prominence", "boundary")


class ProbingPlan:
    """Answers the rules of workflow/rules/mpm.smk."""

    def __init__(self, corpora: CorpusSet) -> None:
        self.corpora, self.mpm, self.probing = corpora, corpora.config["mpm"], corpora.config["probing"]
        self.tasks = {task: corpora[name] for task, name in self.probing["tasks"].items() if name}

    @cached_property
    def representations(self) -> dict[str, str | None]:
        """Their names in file names and tables, and for a speech model its hub name or folder."""
        found: dict[str, str | None] = {}
        for given in map(os.path.expanduser, self.probing["representations"] if self.tasks else ()):
            if given in FIXED_REPRESENTATIONS or mask_of(given):
                found[given] = None
                continue
            if "/" not in given and not os.path.isdir(given):
                require_known("representation", given, [*FIXED_REPRESENTATIONS, "mpm_4", "mpm_16", f"mpm_{RANDOM}"])
            name = SPEECH_MODEL + re.sub(r"[^A-Za-z0-9_-]", "_", os.path.basename(given.rstrip("/")))
            if found.setdefault(name, given) != given:
                raise InputError(
                    f"The speech models {found[name]} and {given} need different last parts to their names."
                )
        return found

    @property
    def own_files(self) -> list[str]:
        return [model for model in self.representations.values() if model and not is_model_name(model)]

    @cached_property
    def masks(self) -> list[str]:
        """The models that this run pretrains."""
        is_feature = any(f.source == MPM for corpus in self.corpora.trained for f in corpus.features.values())
        return list(
            dict.fromkeys([*filter(None, map(mask_of, self.representations)), *[self.feature_mask] * is_feature])
        )

    @property
    def feature_mask(self) -> str:
        return str(self.mpm["mask"])

    @cached_property
    def pretrained_on(self) -> list[CorpusPlan]:
        names = self.mpm["pretrain_on"] or [corpus.name for corpus in self.corpora.used if corpus.has_audio]
        return [self.corpora[name] for name in sorted(names)]

    def check(self) -> None:
        for model in self.own_files:
            require_path(model, "A speech model of `probing.representations`")
        for corpus in self.pretrained_on if self.masks else ():
            corpus.require_audio("Pretraining")
        for task, corpus in self.tasks.items():
            corpus.require_audio(f"The task {task}")
            if task == "emotion" and corpus.settings["format"] != "ravdess":
                raise InputError(f"The task emotion needs a corpus of the format ravdess, and {corpus.name} is not.")
            if task in _LABELLED and not corpus.settings["labels"]:
                raise InputError(f"The task {task} needs `labels` for the corpus {corpus.name}.")

    def model_settings(self, _: Any = None) -> Settings:
        return {key: self.mpm[key] for key in ("size", "steps", "codebook")} | {"seed": self.corpora.config["seed"]}

    def pretraining_tracks(self, _: Any) -> list[str]:
        return [file for corpus in self.pretrained_on for file in corpus.shard_files(layout.SHARD_TRACKS)]

    def pretraining_words(self, _: Any) -> int:
        return sum(corpus.words() for corpus in self.pretrained_on)

    def model_of(self, wildcards: Any) -> str | None:
        if mask := mask_of(wildcards.representation):
            return layout.MPM_MODEL.format(mask=mask)
        model = self.representations.get(wildcards.representation)
        return layout.SPEECH_MODEL.format(model=model) if model and is_model_name(model) else model

    def representation_settings(self, wildcards: Any) -> Settings:
        corpus, name = self.corpora[wildcards.corpus], wildcards.representation
        return (self.model_settings() if mask_of(name) or name == "untrained" else {}) | {
            "model": self.corpora.content_of([self.model_of(wildcards)]),
            "shard_content": corpus.shard_digests("sound"),
        }

    def probe_inputs(self, wildcards: Any) -> dict[str, list[str]]:
        corpus = self.corpora[wildcards.corpus]
        return {
            "tracks": corpus.shard_files(layout.SHARD_TRACKS),
            "timings": corpus.shard_files(layout.SHARD_TIMINGS) * (wildcards.task != "emotion"),
            "labels": [corpus.file(layout.LABELS)] * (wildcards.task in _LABELLED),
        }

    def probe_settings(self, wildcards: Any) -> Settings:
        keys = (*_SCHEDULE, *["width"] * (wildcards.probe == "conformer"))
        settings = {key: self.probing[key] for key in keys} | {"seed": self.corpora.config["seed"]}
        if wildcards.task == "emotion":
            settings["shard_content"] = self.corpora[wildcards.corpus].shard_digests("emotion")
        return settings

    def _notes(self, corpus: CorpusPlan, representation: str) -> list[str]:
        if not mask_of(representation):
            return [f"the speech model is {model}"] if (model := self.representations[representation]) else []
        heard = ", and was pretrained on this corpus's audio too" * (corpus in self.pretrained_on)
        return [f"the masked prosody model has the {self.mpm['size']} size{heard}"]

    def probes(self) -> list[Settings]:
        """As in the paper, the Conformer probe passes over the masks of fixed length."""
        return [
            {"task": task, "corpus": corpus.name, "probe": probe, "representation": name}
            | {"labels_by": corpus.settings["labels_by"] if task in _LABELLED else None}
            | {"notes": self._notes(corpus, name)}
            for probe, (task, corpus), name in product(self.probing["probes"], self.tasks.items(), self.representations)
            if probe == "linear" or mask_of(name) in (None, RANDOM)
        ]
