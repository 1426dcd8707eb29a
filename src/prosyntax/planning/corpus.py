"""What one corpus holds and needs: its shards, its features and its models."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import product

from prosyntax.analysis.design import Estimation, Measurement, StudiedCorpus
from prosyntax.config.conditions import CONTEXTS, LENGTH, PUNCTUATION, SHUFFLED, TEXTS, WORD, Condition, with_baselines
from prosyntax.config.training_sizes import MATCHED, SHARES, split_variant, with_variant
from prosyntax.corpora.imported import Surprisals
from prosyntax.corpora.inventory import Reading
from prosyntax.corpora.listing import Index
from prosyntax.corpora.turns import Turns
from prosyntax.errors import InputError, require_known
from prosyntax.estimators.settings import SCRATCH, DecoderSettings, PointwiseSettings
from prosyntax.files import layout
from prosyntax.files.schemas import SPEAKER
from prosyntax.language.registry import Syntax
from prosyntax.planning.languages import aligner_models, chosen_syntax, configured_language
from prosyntax.planning.listing import list_corpus
from prosyntax.planning.settings import Config
from prosyntax.prosody.feature import Feature
from prosyntax.prosody.registry import ALWAYS_COMPUTED, FEATURES, find_feature, needs_audio, unasked
from prosyntax.syntax.structures import STRUCTURES

_MOST_SPEAKER_ROWS = 200
"""Each is a fit of its own, so with more speakers they are made only if `group_by` asks."""
_DOWNLOAD_SHARDS = 16


def is_model_name(value: str) -> bool:
    """Whether a setting names a model to download, as opposed to a file or folder."""
    looks_like_name = re.fullmatch(r"\w[\w-]*(/\w[\w.-]*)?", value)
    return bool(looks_like_name) and not os.path.exists(value) and not os.path.isdir(os.path.dirname(value))


class Corpus:
    """Answers the rules' questions about a corpus. Files are named relative to the working directory."""

    def __init__(self, name: str, config: Config) -> None:
        self.name, self.config = name, config
        self.settings = settings = config.corpus(name)
        self.format = settings.format
        self.language = configured_language(settings, config)
        stated = self.language.stated if settings.check_language and not self.format.is_generated else None
        self.reading = Reading(
            self.format, settings.trees, settings.max_sentences, settings.shards, settings.metadata, stated
        )
        self.is_imported = isinstance(self.format, Surprisals)
        self.needs_parser = not (self.format.has_trees or settings.trees)
        self.needs_aligner = self.format.needs_aligner
        self.automatic_trees = settings.trees_by == "parser" and not self.format.is_generated
        chosen = {name: getattr(settings, name) for name in settings.estimators}
        self.decoders = [name for name, own in chosen.items() if isinstance(own, DecoderSettings)]
        self.pointwise_estimators = {name: own for name, own in chosen.items() if isinstance(own, PointwiseSettings)}
        self.is_checked = self.needs_aligner or isinstance(self.format, Turns)
        self.conditions = with_baselines(settings.conditions, settings.lexical_control, self.automatic_trees)
        self.structures = settings.structures
        if isinstance(self.format, Surprisals):
            self.conditions, self.structures = self.format.conditions(), [self.format.structure]

    def file(self, pattern: str, **wildcards: object) -> str:
        return pattern.format(corpus=self.name, **wildcards)

    @cached_property
    def listing(self) -> tuple[str, Index]:
        """A corpus that jobs download and list is fixed by its checksums."""
        if not self.format.archives:
            return list_corpus(self.name, self.reading)
        archives = self.format.archives.values()
        has = ["audio"] if any(archive.has_audio for archive in archives) else []
        count = self.settings.shards or (_DOWNLOAD_SHARDS if has else 1)
        words = [sum(archive.words for archive in archives) // count] * count
        return self.file(layout.DOWNLOAD_LISTING), Index(shards=[{}] * count, words=words, has=has)

    @property
    def index(self) -> Index:
        return self.listing[1]

    def listed(self, shard: int) -> str:
        return f"{self.listing[0]}/{shard}.parquet"

    def shard_files(self, pattern: str, **wildcards: object) -> list[str]:
        return [self.file(pattern, shard=shard, **wildcards) for shard in range(len(self.index.shards))]

    @property
    def has_audio(self) -> bool:
        return not self.is_imported and "audio" in self.index.has

    @property
    def is_cut(self) -> bool:
        """Whether it has untimed transcripts that the recogniser places in their recordings."""
        return "recogniser" in self.files and "long recordings" in self.index.has

    @property
    def is_reviewed(self) -> bool:
        """Whether every run writes its TextGrids. A corpus of many clips has them only if asked."""
        return isinstance(self.format, Turns) or self.is_cut

    def feature(self, name: str) -> Feature:
        """With the settings that it reads among its arguments."""
        own = self.index.own_features
        plain = name if name in own else re.sub(f"^({SHUFFLED})+", "", name)
        require_known(f"condition or feature of {self.name}:", plain, [*FEATURES, *own, *CONTEXTS])
        if plain in CONTEXTS or not re.fullmatch(r"\w+", name, re.ASCII):
            raise InputError(f"{name!r} cannot be a feature. Use letters, digits and _ in a column's name.")
        found = find_feature(name, own, self.settings.seed)
        found = found if name in self.asked or self.language.speech.is_english else unasked(found)
        return replace(found, arguments=found.arguments | {key: getattr(self.settings, key) for key in found.settings})

    @property
    def measured(self) -> list[str]:
        """The features that some model is given."""
        controls = [name for name in self.settings.controls if name not in (LENGTH, WORD, PUNCTUATION)]
        return [feature for names in self.feature_sets for feature in names.split("+")] + controls

    @property
    def asked(self) -> list[str]:
        return [*self.measured, *self.settings.export_features]

    @property
    def syntax(self) -> Syntax:
        """Of the parser that is to run."""
        return chosen_syntax(self.name, self.settings, self.language)

    @cached_property
    def features(self) -> dict[str, Feature]:
        """Those that the exports hold: pause and duration, and any other that is asked for."""
        return {name: self.feature(name) for name in (*ALWAYS_COMPUTED, *self.asked)}

    @property
    def tracks_in_use(self) -> list[str]:
        return self.shard_files(layout.SHARD_TRACKS) if any(map(needs_audio, self.features.values())) else []

    def decoder(self, label: str) -> DecoderSettings:
        return getattr(self.settings, split_variant(label)[0])

    @cached_property
    def auxiliary(self) -> list[str]:
        """The further conditions with which a decoder's redundancy compares models of equal width."""
        joint = [
            own for own in map(Condition.parse, self.conditions) if len(own.features) == 2 and not self.is_imported
        ]
        names = dict.fromkeys(part.name for own in joint for part in own.at_equal_width())
        return [name for name in names if name not in self.conditions]

    @property
    def feature_sets(self) -> list[str]:
        """The conditions' features, without their contexts."""
        return list(dict.fromkeys(filter(None, (Condition.parse(name).feature_name for name in self.conditions))))

    def controls(self, condition: str, by: str | None = None) -> list[str]:
        """No feature is its own control. The speakers' rows that come unasked are given length alone."""
        if by and by not in self.settings.group_by:
            return []
        return [name for name in dict.fromkeys(self.settings.controls) if name not in (LENGTH, *condition.split("+"))]

    @property
    def group_keys(self) -> list[str]:
        keys = self.settings.group_by
        return list(dict.fromkeys([*keys, SPEAKER] if keys else []))

    def _measurements(self, variants: list[str]) -> Iterator[Measurement]:
        structures = [name for name in self.structures if STRUCTURES[name].marks_words]
        for estimator, structure, condition in product(self.pointwise_estimators, structures, self.feature_sets):
            fits: list[tuple[str, str | None]] = [(with_variant(estimator, variant), None) for variant in variants]
            if asked := self.settings.group_by:
                speaker_rows = structure == structures[0] and self.index.speakers <= _MOST_SPEAKER_ROWS
                fits += [(estimator, key) for key in self.group_keys if key in asked or speaker_rows]
            for label, by in fits:
                controls = self.controls(condition, by)
                yield Measurement(estimator=label, structure=structure, condition=condition, controls=controls, by=by)

    def studied(self, size_matched: bool) -> StudiedCorpus:
        variants = ["", *SHARES] if self.config.analysis.learning_curve else [""]
        labels = [
            with_variant(*pair) for pair in product(self.decoders, variants + ([MATCHED] if size_matched else []))
        ]
        runs = []
        for label, structure in product(["imported"] if self.is_imported else labels, self.structures):
            variant = split_variant(label)[1]
            for condition in self.conditions if variant else self.conditions + self.auxiliary:
                if variant != MATCHED or Condition.parse(condition).context in ("none", "length"):
                    runs.append(Estimation(label, structure, condition))
        return StudiedCorpus(
            style=self.settings.style,
            synthetic=self.format.is_generated,
            imported=self.is_imported,
            automatic_trees=self.automatic_trees,
            runs=runs,
            auxiliary=self.auxiliary,
            measurements=[] if self.is_imported else list(self._measurements(variants)),
        )

    def _mfa_model(self, kind: str, value: str, suffix: str) -> str:
        if "/" in value or not is_model_name(value):
            return value
        return layout.MFA_MODEL.format(version=self.language.mfa.version, kind=kind, model=value, suffix=suffix)

    @cached_property
    def files(self) -> dict[str, str]:
        """What the corpus's jobs read besides its manifests, by the setting that names it."""
        settings, align, parse = self.settings, self.settings.align, self.settings.parse
        if self.is_imported:
            return self.format.paths
        files = {"labels": settings.labels, "lexicon": settings.lexicon}
        files["celex"] = settings.celex if self.language.speech.is_english else None
        if self.needs_aligner:
            acoustic_model, dictionary = aligner_models(self.name, self.language)
            files["acoustic_model"] = self._mfa_model("acoustic", acoustic_model, "zip")
            files["dictionary"] = self._mfa_model("dictionary", dictionary, "dict")
            if align.acoustic_model == "train":
                files |= {"acoustic_model": self.file(layout.TRAINED_ACOUSTIC_MODEL), "recipe": align.recipe}
            if model := align.recogniser_for(self.language.speech.language):
                files["recogniser"] = layout.SPEECH_MODEL.format(model=model) if is_model_name(model) else model
        if self.needs_parser:
            which = {"language": self.language.stanza_code, "syntax": self.syntax, "package": parse.package}
            files["model_dir"] = parse.model_dir or layout.STANZA_MODELS.format(**which)
        reads_text = self.decoders and any(Condition.parse(name).context in TEXTS for name in self.conditions)
        if (reads_text or self.pretrained_estimators) and (encoder := self.language.text_encoder) != SCRATCH:
            files["text_encoder"] = layout.TEXT_ENCODER.format(model=encoder) if is_model_name(encoder) else encoder
        return {key: path for key, path in files.items() if path}

    @property
    def pretrained_estimators(self) -> list[str]:
        """Those that start from the text encoder in every condition."""
        return [name for name in self.decoders if self.decoder(name).trains_encoder(reads_text=False)]

    @cached_property
    def own_files(self) -> dict[str, str]:
        """Those of the `files` that the user supplies, and no job makes."""
        given = dict(self.settings) | dict(self.settings.align) | dict(self.settings.parse) | self.format.paths
        return {key: path for key, path in self.files.items() if path == given[key]}
