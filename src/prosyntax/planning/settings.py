"""Validate the configuration, and work out each corpus's own settings."""

import copy
import json
import os
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any, cast

import yaml
from jsonschema import Draft202012Validator, ValidationError

from prosyntax.config.conditions import with_baselines
from prosyntax.corpora.registry import FORMATS
from prosyntax.errors import InputError, require_known
from prosyntax.estimators.registry import ESTIMATORS
from prosyntax.provenance.digests import WORKFLOW_ROOT
from prosyntax.syntax.structures import STRUCTURES

Settings = dict[str, Any]

IMPORTED = "surprisal"
SCRATCH = "scratch"
CALIBRATION = "calibration."
"""Starts the names of the calibration corpora, and no name that a user may choose."""

_CORPUS_DEFAULTS = {
    **dict.fromkeys(("path", "style", "trees", "transcripts", "audio", "speaker", "tier", "subsets", "alignments")),
    **dict.fromkeys(("labels", "labels_by", "speaker_pattern")),
    "trees_by": "parser",
    "transcript": "audiophile",
    "grammar": "attachment",
    "sentences": 2400,
    "effect": 1,
    "structure": "full",
}
_FOR_ANY_FORMAT = {"format", "style", "trees", "trees_by", "tier", "labels", "labels_by"}
PATH_KEYS = ("path", "trees", "transcripts", "audio", "alignments")


def is_model_name(value: str) -> bool:
    """Whether a setting names a model to download, as opposed to a file or folder."""
    looks_like_name = re.fullmatch(r"\w[\w-]*(/\w[\w.-]*)?", value)
    return bool(looks_like_name) and not os.path.exists(value) and not os.path.isdir(os.path.dirname(value))


def _complain(error: ValidationError) -> None:
    where = ".".join(map(str, error.absolute_path)) or "the configuration"
    if error.validator == "additionalProperties" and isinstance(error.schema, dict):
        for key in cast(Settings, error.instance):
            require_known(f"key in {where}:", key, error.schema["properties"])
    if error.validator == "type" and error.validator_value == "object":
        raise InputError(
            f"`{where}` needs keys indented under it, but has {error.instance!r}. Is the indentation right?"
        )
    wants_text = error.validator == "type" and "string" in str(error.validator_value)
    hint = " Put it in quotes." if wants_text and not isinstance(error.instance, list | dict) else ""
    raise InputError(f"In {where}: {error.message}.{hint}")


def validated(config: Mapping[str, Any]) -> Settings:
    """A copy of the configuration that fits the schema."""
    checked = copy.deepcopy(dict(config))
    schema_file = WORKFLOW_ROOT / "workflow" / "schemas" / "config.schema.yaml"
    validator = Draft202012Validator(yaml.load(schema_file.read_text(encoding="utf-8"), yaml.CSafeLoader))
    for error in list(validator.iter_errors(checked)):
        # YAML reads 3e-4 as text, and `--config` does the same to every value inside a mapping.
        # A list of names is often typed without its brackets.
        if error.validator == "type" and isinstance(error.instance, str) and error.absolute_path:
            *parents, key = error.absolute_path
            with suppress(ValueError):
                reduce(getitem, parents, checked)[key] = json.loads(error.instance.lower())
            if "array" in error.validator_value and isinstance(reduce(getitem, parents, checked)[key], str):
                reduce(getitem, parents, checked)[key] = [part.strip() for part in error.instance.split(",")]
    for error in validator.iter_errors(checked):
        _complain(error)
    return checked


def _merged(defaults: Mapping[str, Any], own: Mapping[str, Any]) -> Settings:
    return {**defaults, **{k: {**defaults[k], **v} if isinstance(v, dict) else v for k, v in own.items()}}


def _expand_home(settings: Settings, keys: Collection[str]) -> Settings:
    return settings | {key: os.path.expanduser(settings[key]) for key in keys if settings[key]}


def corpus_settings(config: Mapping[str, Any], name: str) -> Settings:
    """A corpus's keys over the configuration's, with the conditions that it needs filled in."""
    if name.startswith(CALIBRATION):
        common = {key: value for key, value in config["calibration"].items() if key != "corpora"}
        own = common | config["calibration"]["corpora"][name.removeprefix(CALIBRATION)]
        own |= {"format": "synthetic", "lexical_control": [], "estimators": ["compact"], "max_sentences": None}
    else:
        own = config["corpora"][name]
    if "format" not in own:
        raise InputError(f"The corpus {name} needs a `format`.")
    require_known(f"format of {name}:", own["format"], [*FORMATS, IMPORTED])
    keys = ("path", "structure") if own["format"] == IMPORTED else FORMATS[own["format"]].keys
    if foreign := sorted(own.keys() & _CORPUS_DEFAULTS.keys() - {*keys, *_FOR_ANY_FORMAT}):
        raise InputError(f"The corpus {name} sets `{foreign[0]}`, which the format {own['format']} does not use.")
    defaults = _CORPUS_DEFAULTS | {k: v for k, v in config.items() if k not in ("corpora", "calibration")}
    if own["format"] == "synthetic":
        defaults["text_encoder"] = SCRATCH
    if own["format"] == "burnc" and not own.get("labels"):
        defaults |= {"labels": own.get("path"), "labels_by": "people"}
    corpus = _expand_home(_merged(defaults, own), (*PATH_KEYS, "celex", "text_encoder", "labels"))
    corpus["align"] = _expand_home(corpus["align"], corpus["align"])
    corpus["parse"] = _expand_home(corpus["parse"], ["model_dir"])
    for estimator in corpus["estimators"]:
        require_known("estimator", estimator, ESTIMATORS)
        if ESTIMATORS[estimator].pretrained and corpus["text_encoder"] == SCRATCH:
            raise InputError(f"The estimator {estimator} needs a pretrained `text_encoder` for the corpus {name}.")
    for structure in (*corpus["structures"], corpus["structure"]):
        require_known("structure", structure, STRUCTURES)
    corpus["conditions"] = with_baselines(corpus["conditions"], corpus["lexical_control"])
    return corpus | {"name": name}


def corpora_to_run(config: Mapping[str, Any]) -> list[str]:
    """The user's corpora if there are any, and never the built-in one along with them unasked.

    One whose speakers all read the same texts is there for its labels, and is analysed only if `run` names it.
    """
    if config["run"] is not None:
        for name in config["run"]:
            require_known("corpus in `run`:", name, config["corpora"])
        return list(config["run"])
    own = {name: FORMATS.get(corpus.get("format")) for name, corpus in config["corpora"].items() if name != "synthetic"}
    return [name for name, kind in own.items() if not (kind and kind.repeats_texts)] if own else ["synthetic"]


def supporting_corpora(config: Mapping[str, Any], running: Iterable[str]) -> list[str]:
    """Those that teach events, are probed, or are pretrained on."""
    teachers = (corpus_settings(config, name)["events"]["train_on"] for name in running)
    names = list(filter(None, [*teachers, *config["probing"]["tasks"].values(), *(config["mpm"]["pretrain_on"] or ())]))
    for name in names:
        require_known("corpus", name, config["corpora"])
    return names
