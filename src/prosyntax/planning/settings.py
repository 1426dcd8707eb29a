"""The whole configuration, and each corpus's own view of it. config/config.yaml explains the keys."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, SkipValidation
from pydantic.json_schema import models_json_schema

from prosyntax.align.settings import AlignSettings
from prosyntax.analysis.design import AnalysisSettings, Style
from prosyntax.config.base import Count, Distinct, Folds, Location, Many, Number, Settings, Text, Whole, one_of
from prosyntax.config.files import default_config
from prosyntax.corpora.format import Format
from prosyntax.corpora.registry import FORMATS
from prosyntax.corpora.synthetic import Synthetic
from prosyntax.errors import InputError, require_known
from prosyntax.estimators.registry import Estimators
from prosyntax.language.registry import LanguageCode, Numbers, Syntax
from prosyntax.language.sentences import Filters
from prosyntax.mpm.probing.settings import ProbingSettings
from prosyntax.mpm.settings import MpmSettings
from prosyntax.prosody.events.settings import EventSettings
from prosyntax.prosody.tracks.settings import TrackSettings
from prosyntax.syntax.packages import ParseSettings
from prosyntax.syntax.structures import StructureName

CALIBRATION = "calibration."
"""Starts the names of the calibration corpora, and no name that a user may choose."""

_Corpora = dict[Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")], dict[str, Any]]
_Estimators = Distinct[Annotated[str, one_of("estimator", Estimators.model_fields)]]


class Method(Estimators):
    """The keys that a corpus may set for itself."""

    language: LanguageCode
    syntax: Syntax | None
    estimators: _Estimators
    structures: Distinct[StructureName]
    conditions: Annotated[Many[Text], Field(min_length=1)]
    controls: Many[Text]
    lexical_control: Many[Text]
    export_features: Many[Text]
    folds: Folds
    repeats: Annotated[Count, Field(le=100)]
    seed: Annotated[Whole, Field(ge=0, le=10**9)]
    align: AlignSettings
    parse: ParseSettings
    text_encoder: Location | None
    celex: Location | None
    split_sentences: bool
    final_pause: bool
    filters: Filters
    drop_interpolated: bool
    max_sentences: Count | None
    max_excluded_share: Annotated[Number, Field(ge=0, le=1)]
    shards: Annotated[Count, Field(le=1024)] | None
    tracks: TrackSettings
    events: EventSettings


class CorpusSettings(Method):
    """`format` holds the reader's options."""

    format: SkipValidation[Format]
    style: Style | None = None
    trees: Location | None = None
    trees_by: Literal["parser", "people"] = "parser"
    tier: Text | None = None
    labels: Location | None = None
    labels_by: Text | None = None
    group_by: Many[Annotated[str, Field(pattern=r"^\w+$")]] = Field(default_factory=list)
    metadata: Location | None = None
    lexicon: Location | None = None
    numbers: Numbers | None = None
    filled_pauses: Many[Text] | None = None
    check_language: bool = True


class Figures(Settings):
    dpi: Annotated[Count, Field(ge=50, le=1200)]


class Report(Settings):
    audio: bool


class Downloads(Settings):
    libritts: Text
    mfa: Text
    mfa_version: Annotated[str, Field(pattern=r"^\w[\w.-]*$")] | None
    github: Text
    stanza: Text | None
    md5: dict[str, Annotated[str, Field(pattern="^[0-9a-f]{32}$")]]


class Demonstration(Settings):
    conditions: Many[Text]
    structures: Distinct[StructureName]


class Calibration(Settings):
    estimators: _Estimators
    sizes: Distinct[Annotated[Count, Field(ge=60)]]
    seeds: Count
    sentences: Count
    folds: Folds
    structures: Distinct[StructureName]
    corpora: _Corpora


class Config(Method):
    run: Many[Text] | None
    corpora: _Corpora
    demonstration: Demonstration
    mpm: MpmSettings
    probing: ProbingSettings
    analysis: AnalysisSettings
    figures: Figures
    report: Report
    gpus_per_job: Annotated[Whole, Field(ge=0, le=1)]
    downloads: Downloads
    calibration: Calibration

    def corpus(self, name: str) -> CorpusSettings:
        """A corpus's keys over its format's defaults, and those over the configuration's."""
        own = self._calibrating(name) if name.startswith(CALIBRATION) else self.corpora[name]
        kind = _format_of(name, own)
        shared = self.model_dump(include=set(Method.model_fields))
        if name == Synthetic.name:
            shipped = default_config()
            shared |= {key: value for key, value in self.demonstration if shared[key] == shipped[key]}
        given = shared | {key: _over(shared.get(key), value) for key, value in own.items()}
        reader = kind.checked({key: given[key] for key in kind.model_fields if key in given}, "corpora", name)
        given |= {key: value for key, value in reader.defaults().items() if not own.get(key)} | {"format": reader}
        return CorpusSettings.checked(
            {k: v for k, v in given.items() if k in CorpusSettings.model_fields}, "corpora", name
        )

    def _calibrating(self, name: str) -> dict[str, Any]:
        own = (
            self.calibration.model_dump(exclude={"corpora", "sizes", "seeds"})
            | self.calibration.corpora[name.removeprefix(CALIBRATION)]
        )
        return own | {"format": Synthetic.name, "lexical_control": [], "max_sentences": None}


def _over(default: Any, own: Any) -> Any:
    return default | own if isinstance(default, dict) and isinstance(own, dict) else own


def _format_of(name: str, own: Mapping[str, Any]) -> type[Format]:
    readers_keys = {key for kind in FORMATS.values() for key in kind.model_fields}
    for key in own:
        require_known(f"key in corpora.{name}:", key, {*CorpusSettings.model_fields, *readers_keys})
    if "format" not in own:
        raise InputError(f"The corpus {name} needs a `format`.")
    require_known(f"format of {name}:", str(own["format"]), FORMATS)
    kind = FORMATS[own["format"]]
    if foreign := sorted(own.keys() - {*CorpusSettings.model_fields, *kind.model_fields}):
        raise InputError(f"The corpus {name} sets `{foreign[0]}`, which the format {kind.name} does not use.")
    return kind


def json_schema() -> dict[str, Any]:
    """Of a user's file, in which any key may be left out."""
    kinds: list[type[Settings]] = [Config, CorpusSettings, *FORMATS.values()]
    blocks = models_json_schema([(kind, "validation") for kind in kinds])[1]["$defs"]
    for block in blocks.values():
        block.pop("required", None)
    config, corpus, *readers = (blocks.pop(kind.__name__) for kind in kinds)
    corpus["properties"] |= {key: value for reader in readers for key, value in reader["properties"].items()}
    corpus["properties"]["format"] = {"enum": list(FORMATS)}
    config["properties"]["corpora"] = {"type": "object", "additionalProperties": corpus}
    return config | {"$defs": blocks}
