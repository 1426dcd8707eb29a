"""What a corpus's features and prosodic events are made from."""

from typing import Any

from prosyntax.config.conditions import Condition
from prosyntax.corpora.registry import FORMATS
from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.files.schemas import FROM_SPEECH, FROM_TEXT
from prosyntax.planning.corpus import CorpusPlan
from prosyntax.planning.corpus_set import CorpusSet
from prosyntax.planning.settings import Settings
from prosyntax.prosody.families import EVENT_CUES, FAMILIES
from prosyntax.prosody.registry import MPM
from prosyntax.provenance.digests import PACKAGE, code_digest, package_version


class FeaturePlan:
    """Answers the rules of workflow/rules/prosody.smk and events.smk. Each method takes a rule's wildcards."""

    def __init__(self, corpora: CorpusSet) -> None:
        self.corpora = corpora

    def teacher(self, corpus: CorpusPlan) -> CorpusPlan | None:
        """The corpus whose labels train this one's predictors of events."""
        name = corpus.settings["events"]["train_on"]
        return self.corpora[name] if name else corpus if corpus.settings["labels"] else None

    def check(self, corpus: CorpusPlan) -> None:
        teacher = self.teacher(corpus)
        conditions = {feature for name in corpus.conditions for feature in Condition.parse(name).features}
        has_phones = corpus.needs_aligner or "timings" in corpus.index["has"]
        for name, feature in corpus.features.items():
            if feature.from_tree and name in conditions:
                raise InputError(f"The feature {name} is computed from the tree, so it cannot be a condition.")
            if feature.needs_audio:
                corpus.require_audio(f"The feature {name}")
            if feature.source in FAMILIES and not feature.needs_audio and not has_phones:
                raise InputError(f"The feature {name} needs aligned phones, and the corpus {corpus.name} has none.")
            if feature.source in (FROM_SPEECH, FROM_TEXT) and not teacher:
                raise InputError(f"The feature {name} needs `labels` for {corpus.name}, or `events.train_on`.")
            if feature.source == FROM_SPEECH and teacher:
                teacher.require_audio(f"Training for the feature {name}")
        if teacher and not teacher.settings["labels"]:
            raise InputError(f"{corpus.name} is to learn events from {teacher.name}, which has no `labels`.")

    def predictors(self, corpus: CorpusPlan) -> list[str]:
        """Those that the corpus's data and its teacher's allow."""
        teacher = self.teacher(corpus)
        return [*[FROM_SPEECH] * (corpus.has_audio and teacher.has_audio), FROM_TEXT] if teacher else []

    def evaluated(self) -> list[Settings]:
        return [
            {"corpus": corpus.name, "predictor": predictor, "trained_on": teacher.name}
            | {"labels_by": corpus.settings["labels_by"]}
            for corpus in self.corpora.trained
            if corpus.settings["labels"] and (teacher := self.teacher(corpus))
            for predictor in self.predictors(corpus)
        ]

    def textgrids(self) -> list[str]:
        return [c.file(layout.TEXTGRIDS) for c in self.corpora.trained if FROM_SPEECH in self.predictors(c)]

    def track_settings(self, wildcards: Any) -> Settings:
        corpus = self.corpora[wildcards.corpus]
        tracker = corpus.settings["tracks"]["pitch_tracker"]
        return {
            "tracker": tracker,
            "version": package_version({"world": "pyworld", "praat": "praat-parselmouth"}[tracker]),
            "shard_by": FORMATS[corpus.settings["format"]].shard_by,
            "shard_content": corpus.shard_digest(wildcards.shard, "sound"),
        }

    def measure_inputs(self, wildcards: Any) -> dict[str, list[str]]:
        family = FAMILIES[wildcards.family]
        tracks, timings = (
            file.format(**dict(wildcards.items())) for file in (layout.SHARD_TRACKS, layout.SHARD_TIMINGS)
        )
        return {"tracks": [tracks] * family.needs_audio, "timings": [timings] * family.reads_phones}

    def measure_settings(self, wildcards: Any) -> Settings:
        settings = self.corpora[wildcards.corpus].settings
        return {
            "normalise": settings["tracks"]["normalise"] if FAMILIES[wildcards.family].needs_audio else "speaker",
            "shard_by": FORMATS[settings["format"]].shard_by,
            "method": code_digest(PACKAGE / "prosody" / f"{wildcards.family}.py"),
        }

    def feature_source(self, wildcards: Any) -> list[str]:
        corpus = self.corpora[wildcards.corpus]
        source = corpus.feature(wildcards.feature).source
        if source in FAMILIES:
            return corpus.shard_files(layout.SHARD_MEASURES, family=source)
        pattern = layout.MPM_WORDS if source == MPM else layout.POSTERIORS
        return [corpus.file(pattern, predictor=source)] if source else []

    def feature_settings(self, wildcards: Any) -> Settings:
        corpus = self.corpora[wildcards.corpus]
        own = [name for name in corpus.own_features if wildcards.feature.endswith(name)]
        return {key: corpus.settings[key] for key in corpus.feature(wildcards.feature).settings} | {"own": own}

    def label_settings(self, wildcards: Any) -> Settings:
        corpus = self.corpora[wildcards.corpus]
        return {key: corpus.settings[key] for key in ("tier", "max_excluded_share")} | {
            "labels": self.corpora.content_of([corpus.settings["labels"]]),
            "shard_content": corpus.shard_digests("text"),
        }

    def event_inputs(self, wildcards: Any) -> dict[str, list[str]]:
        corpus = self.corpora[wildcards.corpus]
        teacher = self.teacher(corpus)
        families = EVENT_CUES if wildcards.predictor == FROM_SPEECH else ()
        sides, files = {"": corpus}, {}
        if teacher and teacher is not corpus:
            sides["teacher_"] = teacher
        for prefix, side in sides.items():
            files[f"{prefix}kept"] = [side.file(layout.KEPT)]
            files[f"{prefix}labels"] = [side.file(layout.LABELS)] if side.settings["labels"] else []
            files[f"{prefix}measures"] = [
                f for n in families for f in side.shard_files(layout.SHARD_MEASURES, family=n)
            ]
        return files

    def event_settings(self, wildcards: Any) -> Settings:
        """Text has one kind of cue, so there is nothing to fuse or to correct by."""
        settings, is_speech = self.corpora[wildcards.corpus].settings, wildcards.predictor == FROM_SPEECH
        options = {key: settings["events"][key] and is_speech for key in ("fusion", "correcting")}
        return options | {key: settings[key] for key in ("folds", "seed")}
