"""The base of all settings, the kinds of value that they take, and the messages for a wrong one."""

import os
from collections.abc import Collection, Mapping
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from prosyntax.errors import InputError, require_known

_Item = TypeVar("_Item")
_Part = TypeVar("_Part", bound=BaseModel)
_BOUNDS = {"greater_than_equal": "less than the minimum of", "less_than_equal": "greater than the maximum of"}


def _listed(value: Any) -> Any:
    """A list of names is often typed without its brackets."""
    return [part.strip() for part in value.split(",")] if isinstance(value, str) else value


def _each_once(names: list[_Item]) -> list[_Item]:
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{repeated[0]!r} is listed twice.")
    return names


def _not_a_switch(value: Any) -> Any:
    """YAML reads `yes` as true, which Python would take for 1."""
    if isinstance(value, bool):
        raise ValueError(f"{value} is not a number")
    return value


Whole = Annotated[int, BeforeValidator(_not_a_switch)]
Count = Annotated[Whole, Field(ge=1)]
Number = Annotated[float, BeforeValidator(_not_a_switch), Field(allow_inf_nan=False)]
Positive = Annotated[Number, Field(gt=0)]
Folds = Annotated[Whole, Field(ge=2, le=100)]
Text = Annotated[str, Field(min_length=1)]
Location = Annotated[Text, AfterValidator(os.path.expanduser)]
"""A file or folder, or where a setting admits one, the name of a model to download."""
Many = Annotated[list[_Item], BeforeValidator(_listed)]
Distinct = Annotated[list[_Item], Field(min_length=1), BeforeValidator(_listed), AfterValidator(_each_once)]


def one_of(kind: str, registry: Collection[str]) -> AfterValidator:
    """Admits the names in a registry, and suggests the likeliest for any other."""

    def known(name: str) -> str:
        require_known(kind, name, registry)
        return name

    return AfterValidator(known)


def _complaint(error: ErrorDetails, within: tuple[str, ...]) -> str:
    where, value = ".".join(map(str, (*within, *error["loc"]))) or "the configuration", error["input"]
    match error["type"]:
        case "unknown_key":
            require_known(f"key in {where}:", error["ctx"]["key"], error["ctx"]["known"])
        case "missing":
            return f"`{where.rpartition('.')[0]}` needs `{error['loc'][-1]}`."
        case "model_type" | "dict_type":
            return f"`{where}` needs keys indented under it, but has {value!r}. Is the indentation right?"
        case "string_type" if not isinstance(value, list | dict):
            return f"In {where}: {value!r} is not text. Put it in quotes."
        case kind if kind in _BOUNDS:
            return f"In {where}: {value} is {_BOUNDS[kind]} {next(iter(error['ctx'].values())):,}."
    return f"In {where}: {value!r} is not allowed. {error['msg'].removeprefix('Value error, ')}."


class Settings(BaseModel):
    """A block of the configuration. Its defaults are those of config/config.yaml, unless a field has its own."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        """A misspelt key is named before the key that it leaves missing."""
        for key in given if isinstance(given, Mapping) else ():
            if key not in cls.model_fields:
                raise PydanticCustomError("unknown_key", "unknown key", {"key": key, "known": list(cls.model_fields)})
        return given

    def part(self, kind: type[_Part]) -> _Part:
        """Only the settings that a job reads, so that the others do not rerun it."""
        return kind(**{name: getattr(self, name) for name in kind.model_fields})

    @classmethod
    def checked(cls, given: Any, *within: str) -> Self:
        """The settings, or an InputError on the first mistake. `within` is where the block stands."""
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise InputError(_complaint(error.errors()[0], within)) from None
