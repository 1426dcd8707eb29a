"""What one corpus needs: its shards, its features and its models."""

import re
import sys
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from prosyntax.config.conditions import CONTEXTS, SHUFFLED, TEXTS, Condition
from prosyntax.config.training_sizes import MATCHED, SHARES, split_variant, with_variant
from prosyntax.corpora.imported import conditions_in
from prosyntax.corpora.registry import FORMATS
from prosyntax.errors import InputError, require_known
from prosyntax.estimators.registry import ESTIMATORS
from prosyntax.files import layout
from prosyntax.planning.listing import scan_corpus
from prosyntax.planning.own_files import require_outside_results, require_path
from prosyntax.planning.settings import IMPORTED, SCRATCH, Settings, is_model_name
from prosyntax.prosody.registry import ALWAYS_COMPUTED, FEATURES, Feature, find_feature
from prosyntax.syntax.packages import require_package

_DOWNLOAD_SHARDS = 16
_WORDS_PER_SUBSET = 2_000_000


class CorpusPlan:
    """Answers the rules' questions about a corpus. Files are named relative to the working directory."""

    def __init__(self, settings: Settings, is_main_process: bool) -> None:
        self.settings = settings
        self.name: str = settings["name"]
        self.is_main_process = is_main_process
        self.is_imported = settings["format"] == IMPORTED
        self.is_synthetic = settings["format"] == "synthetic"
        self.is_downloaded = settings["format"] == "libritts" and not settings["path"]
        self.needs_parser = not (self.is_imported or self.is_synthetic or settings["trees"])
        self.needs_aligner = (
            not (self.is_imported or settings["alignments"]) and FORMATS[settings["format"]].needs_aligner
        )
        self.trains_aligner = self.needs_aligner and settings["align"]["acoustic_model"] == "train"

    def file(self, pattern: str, **wildcards: object) -> str:
        return pattern.format(corpus=self.name, **wildcards)

    @cached_property
    def index(self) -> Mapping[str, Any]:
        """The manifests' index. A corpus that a job downloads is fixed by its checksums instead."""
        if not self.is_downloaded:
            return scan_corpus(self.settings, trust_index=not self.is_main_process)
        count = self.settings["shards"] or _DOWNLOAD_SHARDS
        words = _WORDS_PER_SUBSET * len(self.settings["subsets"]) // count
        return {"shards": [{}] * count, "words": [words] * count, "own_features": [], "has": ["audio"]}

    @property
    def shards(self) -> range:
        return range(len(self.index["shards"]))

    def shard_files(self, pattern: str, **wildcards: object) -> list[str]:
        return [self.file(pattern, shard=shard, **wildcards) for shard in self.shards]

    def shard_digest(self, shard: int | str, part: str) -> str | None:
        found: str | None = self.index["shards"][int(shard)].get(part)
        return found

    def shard_digests(self, part: str) -> list[str | None]:
        return [self.shard_digest(shard, part) for shard in self.shards]

    def words(self, shard: int | str | None = None) -> int:
        """The number of words in a shard or in the corpus, from which resources are set."""
        return int(sum(self.index["words"]) if shard is None else self.index["words"][int(shard)])

    @cached_property
    def conditions(self) -> list[str]:
        return conditions_in(self.settings["path"]) if self.is_imported else list(self.settings["conditions"])

    @property
    def structures(self) -> list[str]:
        return [self.settings["structure"]] if self.is_imported else list(self.settings["structures"])

    @property
    def has_audio(self) -> bool:
        return not (self.is_imported or self.is_synthetic) and "audio" in self.index["has"]

    def require_audio(self, purpose: str) -> None:
        if not self.has_audio:
            hint = " Give its folder of recordings as `audio`, named like its files, recordings or sentences."
            can_have = not self.is_imported and "audio" in FORMATS[self.settings["format"]].keys
            raise InputError(f"{purpose} needs audio, and the corpus {self.name} has none.{hint * can_have}")

    @property
    def own_features(self) -> list[str]:
        return [] if self.is_synthetic else list(self.index["own_features"])

    def feature(self, name: str) -> Feature:
        plain = name if name in self.own_features else re.sub(f"^({SHUFFLED})+", "", name)
        require_known(f"condition or feature of {self.name}:", plain, [*FEATURES, *self.own_features, *CONTEXTS])
        if plain in CONTEXTS or not re.fullmatch(r"\w+", name, re.ASCII):
            raise InputError(f"{name!r} cannot be a feature. Use letters, digits and _ in a column's name.")
        return find_feature(name, self.own_features)

    @cached_property
    def features(self) -> dict[str, Feature]:
        """Those that the exports hold: pause and duration, and any other that is asked for."""
        asked = (feature for name in self.conditions for feature in Condition.parse(name).features)
        return {name: self.feature(name) for name in (*ALWAYS_COMPUTED, *asked, *self.settings["export_features"])}

    @property
    def tracks_in_use(self) -> list[str]:
        return self.shard_files(layout.SHARD_TRACKS) * any(feature.needs_audio for feature in self.features.values())

    def runs(self, size_matched: bool) -> Iterator[tuple[str, str, str]]:
        """The estimator, structure and condition of each surprisal file."""
        if self.is_imported:
            return product(["imported"], self.structures, self.conditions)
        variants = ["", *SHARES] if self.settings["analysis"]["learning_curve"] else [""]
        variants += [MATCHED] * size_matched
        labels = [with_variant(*pair) for pair in product(self.settings["estimators"], variants)]
        return (
            (label, structure, condition)
            for label, structure, condition in product(labels, self.structures, self.conditions)
            if split_variant(label)[1] != MATCHED or Condition.parse(condition).context in ("none", "length")
        )

    def mfa_model(self, kind: str) -> str:
        """The acoustic model or the dictionary: the user's file, or the one to train or download."""
        value: str = self.settings["align"]["acoustic_model" if kind == "acoustic" else kind]
        if kind == "acoustic" and self.trains_aligner:
            return self.file(layout.TRAINED_ACOUSTIC_MODEL)
        if "/" in value or not is_model_name(value):
            return value
        suffix = "zip" if kind == "acoustic" else "dict"
        version = self.settings["downloads"]["mfa_version"]
        return layout.MFA_MODEL.format(version=version, kind=kind, model=value, suffix=suffix)

    @property
    def stanza_models(self) -> str:
        parse = self.settings["parse"]
        return str(parse["model_dir"] or layout.STANZA_MODELS.format(package=parse["package"]))

    @property
    def text_encoder(self) -> str:
        value: str = self.settings["text_encoder"]
        return layout.TEXT_ENCODER.format(model=value) if is_model_name(value) else value

    @cached_property
    def needed_files(self) -> dict[str, str]:
        """What the corpus's jobs read besides its manifests, by the setting that names it."""
        settings = self.settings
        if self.is_imported:
            return {"path": settings["path"]}
        files = {"celex": settings["celex"], "labels": settings["labels"]}
        if self.needs_aligner:
            files |= {"acoustic_model": self.mfa_model("acoustic"), "dictionary": self.mfa_model("dictionary")}
            files |= {"recipe": settings["align"]["recipe"]} if self.trains_aligner else {}
        if self.needs_parser:
            files["model_dir"] = self.stanza_models
        reads_text = any(Condition.parse(name).context in TEXTS for name in self.conditions)
        needs_encoder = reads_text or any(ESTIMATORS[name].pretrained for name in settings["estimators"])
        if needs_encoder and settings["text_encoder"] != SCRATCH:
            files["text_encoder"] = self.text_encoder
        return {key: path for key, path in files.items() if path}

    @cached_property
    def own_files(self) -> dict[str, str]:
        """Those of the needed files that the user supplies, and no job makes."""
        given = {**self.settings, **self.settings["align"], **self.settings["parse"]}
        return {key: path for key, path in self.needed_files.items() if path == given[key]}

    def check(self) -> None:
        """Stop at whatever is already known to be wrong."""
        settings = self.settings
        needed = {"textgrid": ("path", "transcripts"), "synthetic": ()}.get(settings["format"], ("path",))
        for key in ("subsets",) if self.is_downloaded else needed:
            if not settings[key]:
                alternative = ", or a `path`" * self.is_downloaded
                raise InputError(f"The corpus {self.name} needs `{key}`{alternative}.")
        for subset in settings["subsets"] if self.is_downloaded else ():
            require_known("LibriTTS subset", subset, settings["downloads"]["md5"])
        for key, path in self.own_files.items():
            if "{" in path:
                raise InputError(
                    f"The `{key}` of the corpus {self.name} has a {{, which Snakemake takes for a wildcard."
                )
            require_path(path, f"The `{key}` of the corpus {self.name}")
        if self.is_imported:
            return
        if settings["labels"]:
            require_outside_results(settings["labels"])
        if "model_dir" in self.own_files:
            require_package(Path(self.stanza_models), settings["parse"]["package"])
        if clash := sorted({*self.index["own_features"]} & {*ALWAYS_COMPUTED}):
            print(
                f"Note: {self.name}'s column `{clash[0]}` is ignored, as {clash[0]} is computed from the word times.",
                file=sys.stderr,
            )
