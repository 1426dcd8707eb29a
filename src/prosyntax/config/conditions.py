"""Conditions: what a model is given, and which pairs of them make an information estimate."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from prosyntax.errors import InputError

TEXTS = ("text", "punctuated_text")
CONTEXTS = ("none", "length", "lexical", *TEXTS)
SHUFFLED = "shuffled_"
LENGTH, WORD, PUNCTUATION = "length", "word", "punctuation"
"""What an estimator of pointwise information may be given, besides any feature."""


@dataclass(frozen=True)
class Condition:
    """A context, and the per-word features added to it. Features alone have `length` as context."""

    context: str
    features: tuple[str, ...] = ()

    @classmethod
    def parse(cls, name: str) -> "Condition":
        parts = [part.strip() for part in name.split("+")]
        contexts = [part for part in parts if part in CONTEXTS] or ["length"]
        features = tuple(part for part in parts if part not in CONTEXTS)
        if len(contexts) > 1 or len(set(parts)) < len(parts) or (features and "none" in contexts):
            raise InputError(
                f"The condition {name!r} must be `none`, or join different features and at most one "
                f"of {', '.join(CONTEXTS[1:])}."
            )
        return cls(contexts[0], features)

    @property
    def feature_name(self) -> str:
        return "+".join(self.features)

    @property
    def null(self) -> "Condition":
        """The same features given all that a parser saw, where their information about its trees is zero."""
        return Condition("punctuated_text", self.features)

    def at_equal_width(self) -> list["Condition"]:
        """For two features: neither, the first, the second and both, with shuffled values for one that is absent."""
        taken = list(self.features)
        for noise in self.features:
            while noise in taken:
                noise = SHUFFLED + noise
            taken.append(noise)
        first, second = zip(taken[2:], self.features, strict=True)
        return [Condition(self.context, (a, b)) for b in second for a in first]

    @property
    def name(self) -> str:
        if self.features and self.context == "length":
            return self.feature_name
        return "+".join((self.context, *self.features))


@dataclass(frozen=True)
class Contrast:
    """I(S; feature | given) = H(S | given) - H(S | condition)."""

    feature: str
    given: str
    condition: str


def has_shuffled(feature: str) -> bool:
    """Whether a feature, or one of several that are joined by +, is a shuffled control."""
    return any(name.startswith(SHUFFLED) for name in feature.split("+"))


def with_baselines(names: Iterable[str], lexical_control: Iterable[str] = (), text_null: bool = False) -> list[str]:
    """The conditions in their standard spelling, with all that their estimates are compared to."""
    conditions = [Condition.parse(name) for name in names]
    wanted = [Condition("none"), Condition("length"), *conditions]
    for condition in conditions:
        wanted += [Condition(condition.context, (feature,)) for feature in condition.features]
    wanted += [Condition("lexical", (f,)) for f in lexical_control if Condition("length", (f,)) in wanted]
    if text_null:
        wanted += [condition.null for condition in wanted if condition.context == "text" and condition.features]
    wanted += [Condition(condition.context) for condition in wanted]
    wanted.sort(key=lambda c: (CONTEXTS.index(c.context), len(c.features)))
    return list(dict.fromkeys(condition.name for condition in wanted))


def contrasts(names: Iterable[str]) -> Iterator[Contrast]:
    """Every information estimate that these conditions call for. I(S;P|N) always follows I(S;P)."""
    for condition in map(Condition.parse, names):
        if condition.context == "none":
            continue
        feature = condition.feature_name or condition.context
        if condition.context == "length" or not condition.features:
            yield Contrast(feature, "none", condition.name)
        if condition.features:
            yield Contrast(feature, condition.context, condition.name)
        elif condition.context != "length":
            yield Contrast(feature, "length", condition.name)
