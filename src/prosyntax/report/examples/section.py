"""One corpus's examples as a part of the report, with its own styles."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2
from markupsafe import Markup

from prosyntax.analysis.names import capitalised, estimator_name, feature_name, spaced, structure_name
from prosyntax.report.examples.stored import LENGTH_BANDS, WORDS_SHOWN, CorpusExamples, Example
from prosyntax.report.examples.tiers import contour, direction, terminals_by_word
from prosyntax.report.figures.labels import with_minus

_HEADINGS = {
    ("sentence", "told"): "Sentences where it told most",
    ("sentence", "misled"): "Sentences where it misled",
    ("word", "told"): "Words where it told most",
    ("word", "misled"): "Words where it misled",
}


@dataclass(frozen=True)
class _Tier:
    """A line of numbers under the words."""

    name: str
    cells: list[str]


def _number(value: float | None) -> str:
    if value is None:
        return ""
    return with_minus(f"{value:z.0f}" if value.is_integer() or abs(value) >= 100 else f"{value:z.2f}")


def _tier(name: str, values: Sequence[float | None]) -> _Tier:
    return _Tier(name, list(map(_number, values)))


def _tiers(example: Example) -> list[_Tier]:
    """Each word's length and pause, and then the feature. A pause of 0 is left blank, so that the others stand out."""
    starts, ends, values = example.sentence.starts, example.sentence.ends, dict(example.values)
    lengths = [float(round(1000 * (end - start))) for start, end in zip(starts, ends, strict=True)]
    gaps = [float(max(0, round(1000 * (start - end)))) for start, end in zip(starts[1:], ends, strict=False)]
    pauses = values.pop("pause", None) or [*gaps, None]
    values.pop("word_duration", None)
    return [
        _tier("word, ms", lengths),
        _tier("pause after, ms", [pause or None for pause in pauses]),
        *(_tier("per syllable, ms" if name == "duration" else spaced(name), own) for name, own in values.items()),
    ]


def _signed(nats: float) -> str:
    return with_minus(f"{nats:+.2f}") if round(nats, 2) else "0"


def examples_section(path: Path) -> Markup:
    """From a file that the rule `examples` wrote. Its headings are of level 4, and its clips are `data:` addresses."""
    loader = jinja2.PackageLoader("prosyntax.report.examples", "")
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    page = environment.get_template("section.html").render(
        corpus=CorpusExamples.model_validate_json(path.read_bytes()),
        styles=Markup(loader.get_source(environment, "section.css")[0]),
        headings=_HEADINGS,
        bands=LENGTH_BANDS,
        words_shown=WORDS_SHOWN,
        capitalised=capitalised,
        feature_name=feature_name,
        structure_name=structure_name,
        estimator_name=estimator_name,
        terminals_by_word=terminals_by_word,
        direction=direction,
        contour=contour,
        tiers=_tiers,
        signed=_signed,
    )
    return Markup(page)
