"""Stop, before any job, at whatever is already known to be wrong."""

import os
import sys
from pathlib import Path

from prosyntax.config.conditions import LENGTH, PUNCTUATION, SHUFFLED, WORD, Condition
from prosyntax.errors import InputError, require_known
from prosyntax.estimators.settings import SCRATCH
from prosyntax.files import layout
from prosyntax.files.schemas import FROM_SPEECH, FROM_TEXT, SPEAKER
from prosyntax.mpm.probing.settings import EVENT_OF
from prosyntax.planning.corpus import Corpus
from prosyntax.planning.languages import note_english_defaults, require_syllable_source
from prosyntax.planning.plan import Plan
from prosyntax.prosody.families import FAMILIES
from prosyntax.prosody.registry import ALWAYS_COMPUTED, FEATURES, needs_audio, needs_syllables
from prosyntax.syntax.packages import require_package
from prosyntax.syntax.structures import STRUCTURES


def _require_path(path: str, purpose: str) -> None:
    if not os.path.exists(path):
        raise InputError(f"{purpose} does not exist: {os.path.abspath(path)}")


def _require_audio(corpus: Corpus, purpose: str) -> None:
    if not corpus.has_audio:
        hint = " Give its folder of recordings as `audio`, named like its files, recordings or sentences."
        can_have = "audio" in type(corpus.format).model_fields
        raise InputError(f"{purpose} needs audio, and the corpus {corpus.name} has none.{hint if can_have else ''}")


def check_corpus(corpus: Corpus) -> None:
    name, settings = corpus.name, corpus.settings
    for subset, archive in corpus.format.archives.items():
        if archive.needs_md5:
            require_known(f"subset of {name}:", subset, corpus.config.downloads.md5)
    for key, path in corpus.own_files.items():
        if "{" in path:
            raise InputError(f"The `{key}` of the corpus {name} has a {{, which Snakemake takes for a wildcard.")
    for key, path in (corpus.reading.paths | corpus.own_files).items():
        _require_path(path, f"The `{key}` of the corpus {name}")
    for path in filter(None, [*corpus.reading.paths.values(), settings.labels]):
        if Path(layout.CORPORA).resolve().is_relative_to(Path(path).resolve()):
            raise InputError(
                f"Results would be written inside the corpus {path}. Use --directory to put them elsewhere."
            )
    if corpus.is_imported:
        require_known("structure", corpus.structures[0], STRUCTURES)
        return
    for estimator in corpus.pretrained_estimators if settings.text_encoder == SCRATCH else ():
        raise InputError(f"The estimator {estimator} needs a pretrained `text_encoder` for the corpus {name}.")
    if not (corpus.decoders or (corpus.feature_sets and any(STRUCTURES[own].marks_words for own in corpus.structures))):
        raise InputError(f"Without a decoder, {name} needs a feature in `conditions` and a structure that marks words.")
    if settings.group_by and not corpus.pointwise_estimators:
        raise InputError(f"The `group_by` of {name} needs the estimator reverse.")
    for key in () if corpus.format.archives else settings.group_by:
        require_known(f"metadata of {name} in `group_by`:", key, [*corpus.index.metadata, SPEAKER, "recording"])
    for control in settings.controls:
        known = [LENGTH, WORD, PUNCTUATION, *FEATURES, *corpus.index.own_features]
        require_known(f"control of {name}:", control.removeprefix(SHUFFLED), known)
    if "model_dir" in corpus.own_files:
        require_package(
            Path(corpus.own_files["model_dir"]), settings.parse.package, corpus.language.stanza_code, corpus.syntax
        )
    note_english_defaults(name, corpus.language)
    for column in sorted({*corpus.index.own_features} & {*ALWAYS_COMPUTED}):
        print(f"Note: {name}'s column `{column}` is ignored, as it is computed from the word times.", file=sys.stderr)


def _check_features(corpus: Corpus, teacher: Corpus | None) -> None:
    has_phones = corpus.needs_aligner or "timings" in corpus.index.has
    is_lexical = any(Condition.parse(name).context == "lexical" for name in corpus.conditions)
    counts_syllables = is_lexical or any(needs_syllables(corpus.features[name]) for name in corpus.asked)
    if counts_syllables and not (has_phones or corpus.settings.lexicon):
        require_syllable_source(corpus.name, corpus.language, corpus.index)
    for name, feature in corpus.features.items():
        if feature.from_tree and name in corpus.measured:
            raise InputError(f"The feature {name} is computed from the tree, so it cannot be a condition or a control.")
        if needs_audio(feature):
            _require_audio(corpus, f"The feature {name}")
        elif feature.source in FAMILIES and not has_phones:
            raise InputError(f"The feature {name} needs aligned phones, and the corpus {corpus.name} has none.")
        if feature.source in (FROM_SPEECH, FROM_TEXT) and not teacher:
            raise InputError(f"The feature {name} needs `labels` for {corpus.name}, or `events.train_on`.")
        if feature.source == FROM_SPEECH and teacher:
            _require_audio(teacher, f"Training for the feature {name}")
    if teacher and not teacher.settings.labels:
        raise InputError(f"{corpus.name} is to learn events from {teacher.name}, which has no `labels`.")


def _check_probes(plan: Plan) -> None:
    for model in plan.speech_models:
        _require_path(model, "A speech model of `probing.representations`")
    for corpus in plan.pretrained_on if plan.masks else ():
        _require_audio(corpus, "Pretraining")
    for task, corpus in plan.tasks.items():
        _require_audio(corpus, f"The task {task}")
        if task == "emotion" and task not in corpus.index.metadata:
            raise InputError(f"The task emotion needs a corpus that names its emotions, and {corpus.name} does not.")
        if task in EVENT_OF and not corpus.settings.labels:
            raise InputError(f"The task {task} needs `labels` for the corpus {corpus.name}.")


def check(plan: Plan) -> None:
    if not (plan.running or plan.tasks):
        raise InputError("There is nothing to do. Name a corpus in `run`, or give `probing.tasks`.")
    for corpus in plan.used:
        check_corpus(corpus)
    for corpus in plan.trained:
        _check_features(corpus, plan.teacher(corpus))
    _check_probes(plan)
