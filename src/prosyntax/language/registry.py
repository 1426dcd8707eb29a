"""The languages of languages.yaml, and what any other language gets."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

import yaml
from num2words import CONVERTER_CLASSES
from pydantic import AfterValidator

from prosyntax.config.base import Settings, one_of
from prosyntax.errors import require_known
from prosyntax.language.speech import BY_SCRIPT, Speech, Spelling, Stated

Syntax = Literal["constituency", "dependency"]
_AS_DIGITS = "digits"


class _Overridable(Settings):
    def overridden(self, **given: object) -> Self:
        """With each value that the configuration gives in place of the language's own."""
        return self.model_copy(update={key: value for key, value in given.items() if value is not None})


class MfaModels(_Overridable):
    acoustic_model: str | None = None
    dictionary: str | None = None
    version: str = "v3.0.0"


class Language(_Overridable):
    """languages.yaml explains the fields."""

    code: str
    names: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()
    stanza: str | None = None
    mfa: MfaModels = MfaModels()
    text_encoder: str = "FacebookAI/xlm-roberta-base"
    numbers: str | None = None
    decimal_mark: Literal[".", ","] = ","
    signs: dict[str, str] = {}  # noqa: RUF012
    elides: bool = False
    spelling: Spelling = BY_SCRIPT
    filled_pauses: list[str] = []  # noqa: RUF012

    @property
    def speech(self) -> Speech:
        numbers = self.numbers or self.code
        said_in = numbers if numbers in CONVERTER_CLASSES else None
        return Speech(self.code, said_in, self.decimal_mark, tuple(self.signs.items()), self.elides)

    @property
    def stated(self) -> Stated:
        return Stated(self.code, self.scripts)

    @property
    def stanza_code(self) -> str:
        return self.stanza or self.code

    @property
    def parsers(self) -> list[Syntax]:
        """The kinds that Stanza offers, the default first."""
        return [syntax for syntax, codes in _listed().parsers.items() if self.stanza_code in codes.split()]


class _Listed(Settings):
    parsers: dict[Syntax, str]
    languages: list[Language]


@cache
def _listed() -> _Listed:
    return _Listed.checked(yaml.load(Path(__file__).with_name("languages.yaml").read_bytes(), yaml.CSafeLoader))


def listed_languages() -> list[Language]:
    return _listed().languages


def language_of(name: str) -> Language:
    """By its ISO 639 code, or a listed language by its name. A region, as in pt-BR, is passed over."""
    known = {own: language for language in listed_languages() for own in (language.code, *language.names)}
    code = re.split("[-_]", name.strip().lower())[0]
    if code not in known and re.fullmatch("[a-z]{2,3}", code):
        return Language(code=code)
    require_known("language (give its ISO 639 code, such as fi):", code, known)
    return known[code]


def _code(name: str) -> str:
    return language_of(name).code


LanguageCode = Annotated[str, AfterValidator(_code)]
Numbers = Annotated[str, one_of("language of `numbers`", [*CONVERTER_CLASSES, _AS_DIGITS])]
