"""The plain words for what the configuration and the tables name by a code."""

from collections.abc import Iterable

from prosyntax.config.conditions import LENGTH, PUNCTUATION, SHUFFLED, WORD, Condition
from prosyntax.config.training_sizes import split_variant

_FEATURES = {
    "pause": "pause length",
    "duration": "duration per syllable",
    "tilt": "the Tilt description of pitch",
    "tcog": "the tonal centre of gravity",
    "qcm": "the quantised pitch contour",
    "piecewise": "the piecewise linear pitch contour",
    "bezier": "the Bézier pitch contour",
    "momel": "the Momel description of pitch",
    "fujisaki": "the Fujisaki description of pitch",
    "wavelet": "the wavelet analysis of prominence and boundaries",
    "speaker_rhythm": "the speaker's rhythm",
    "percent_v": "%V",
    "delta_v": "ΔV",
    "delta_c": "ΔC",
    "npvi": "the vocalic nPVI",
    "mpm": "the Masked Prosody Model's representation",
}
_PREFIXES = ("pitch", "intensity", "tilt", "tcog", "qcm", "piecewise", "bezier", "momel", "fujisaki")
"""Families whose columns start with their name. Reading their registry would redraw all when one is added."""
_EVENTS = {
    "accent": "pitch accents",
    "intermediate": "intermediate phrase boundaries",
    "intonational": "intonational phrase boundaries",
    "accent_type": "accent types",
    "phrase_accent": "phrase accents",
    "boundary_tone": "boundary tones",
}
_CONTEXTS = {
    "none": "nothing",
    LENGTH: "sentence length",
    "lexical": "each word's usual duration and syllable count",
    "text": "the whole text",
    "punctuated_text": "the punctuated text",
}
_CONTROLS = {WORD: "word identity", PUNCTUATION: "punctuation"}
_STRUCTURES = {
    "full": "the syntactic tree",
    "brackets": "the tree's bracketing",
    "boundaries": "phrase boundaries",
    "pos": "parts of speech",
}
_ESTIMATORS = {
    "reverse": "the model that predicts prosody from trees",
    "compact": "the small decoder",
    "t5": "the T5 decoder",
    "imported": "the imported decoder",
}
_STAGES = {
    "read": "because they could not be read",
    "sample": "by sampling",
    "split": "in cutting the text into sentences",
    "filter": "by filters on the text",
    "align": "for faults in their word times",
    "parse": "for faults in their trees",
    "interpolated": "because their word times were interpolated",
}
_METRICS = {
    "ser": "syllable error rate",
    "f1": "F1 score",
    "wa": "accuracy",
    "ua": "mean recall",
}
_REPRESENTATIONS = {
    "raw": "the raw tracks",
    "cwt": "the tracks' wavelet transform",
    "mel": "the mel spectrogram",
    "untrained": "an untrained Masked Prosody Model",
    "mpm_random": "the Masked Prosody Model with masks of random length",
}
_COVARIATES = {"n_words": "length in words", "depth": "tree depth"}


def listed(names: Iterable[str]) -> str:
    """`a, b and c`."""
    *rest, last = names
    return f"{', '.join(rest)} and {last}" if rest else last


def spaced(name: str) -> str:
    return name.replace("_", " ")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def event_name(event: str) -> str:
    return _EVENTS.get(event, spaced(event))


def _single_feature(name: str) -> str:
    if name.startswith(SHUFFLED):
        original = _single_feature(name.removeprefix(SHUFFLED))
        return f"{original}, shuffled" if original.startswith("the ") else f"shuffled {original}"
    if known := _FEATURES.get(name) or _CONTEXTS.get(name):
        return known
    if (event := name.removesuffix("_posterior")) != name and event in _EVENTS:
        return f"the predicted probability of {_EVENTS[event]}"
    family, _, part = name.partition("_")
    if part and family in _PREFIXES:
        return f"{_single_feature(family)} ({spaced(part)})"
    return spaced(name)


def feature_name(feature: str) -> str:
    """A singular noun, even for several features that are joined by +."""
    names = [_single_feature(name) for name in feature.split("+")]
    return f"the combination of {listed(names)}" if len(names) > 1 else names[0]


def control_name(given: str) -> str:
    return _CONTROLS.get(given) or feature_name(given)


def given_name(given: str) -> str:
    """All that is held fixed. A control is given along with the length."""
    return _CONTEXTS.get(given) or f"{_CONTEXTS[LENGTH]} and {control_name(given)}"


def condition_name(condition: str) -> str:
    """All that a decoder sees."""
    parsed = Condition.parse(condition)
    return listed(map(_single_feature, (parsed.context, *parsed.features)))


def structure_name(structure: str) -> str:
    return _STRUCTURES.get(structure, spaced(structure))


def estimator_name(label: str) -> str:
    estimator = split_variant(label)[0]
    return _ESTIMATORS.get(estimator, f"the estimator {estimator}")


def stage_name(stage: str) -> str:
    """What follows `left out`."""
    return _STAGES.get(stage, f"at the stage {stage}")


def metric_name(metric: str) -> str:
    return _METRICS.get(metric, metric)


def representation_name(representation: str) -> str:
    if representation.startswith("mpm_") and (frames := representation.removeprefix("mpm_")).isdigit():
        return f"the Masked Prosody Model with masks of {frames} frames"
    return _REPRESENTATIONS.get(representation, representation)


def covariate_name(covariate: str) -> str:
    return _COVARIATES.get(covariate, spaced(covariate))
