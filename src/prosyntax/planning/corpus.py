"""What one corpus holds and needs: its shards, its features and its files."""

import os
import re
from dataclasses import replace
from functools import cached_property

from prosyntax.config.conditions import CONTEXTS, LENGTH, PUNCTUATION, SHUFFLED, TEXTS, WORD, Condition, with_baselines
from prosyntax.config.training_sizes import split_variant
from prosyntax.corpora.imported import Surprisals
from prosyntax.corpora.inventory import Reading
from prosyntax.corpora.listing import Index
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

_DOWNLOAD_SHARDS = 16
_WORDS_PER_SENTENCE = 20
"""A guess on the high side, for a sample of a corpus that is not there yet."""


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
        self.is_checked = self.needs_aligner or self.format.has_turns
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
        words = sum(archive.words for archive in archives)
        if sample := self.settings.max_sentences:
            words = min(words, sample * _WORDS_PER_SENTENCE)
        return self.file(layout.DOWNLOAD_LISTING), Index(shards=[{}] * count, words=[words // count] * count, has=has)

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
        return self.format.has_turns or self.is_cut

    def feature(self, name: str) -> Feature:
        """With the settings that it reads among its arguments."""
        own = self.index.own_features
        plain = name if name in own else re.sub(f"^({SHUFFLED})+", "", name)
        require_known(f"condition or feature of {self.name}:", plain, [*FEATURES, *own, *CONTEXTS])
        if plain in CONTEXTS or not re.fullmatch(r"\w+", name, re.ASCII):
            raise InputError(f"{name!r} cannot be a feature. Use letters, digits and _ in a column's name.")
        found = find_feature(name, own, self.settings.seed)
        # Its job must not change with the conditions, or their models would be trained again. Those refuse it instead.
        found = unasked(found) if name in ALWAYS_COMPUTED else found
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
