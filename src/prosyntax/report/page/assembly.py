"""Put the page together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2
from markupsafe import Markup

from prosyntax.files import layout
from prosyntax.report.examples.section import examples_section
from prosyntax.report.findings.sections import sections
from prosyntax.report.methods.text import Origins, methods_of
from prosyntax.report.page.data import page_data
from prosyntax.report.page.pictures import pictures
from prosyntax.report.page.room import FOR_EXAMPLES, fitting
from prosyntax.report.page.tables import examples_table, not_run, shown_tables
from prosyntax.report.prose import Number, joined
from prosyntax.report.run import Run

# A job's digest covers the files that its code names, so the loader offers no others.
_TEMPLATES = ("page.html", "parts.html", "findings.html", "methods.html", "files.html", "tables.html")
_STYLES = ("page.css", "findings.css", "tables.css", "panel.css", "print.css")
_SCRIPTS = ("data.js", "panel.js", "saving.js", "tables.js", "printing.js")
_BY_THE_FINDINGS = ("shares", "boundaries")


@dataclass(frozen=True)
class Contents:
    """The files that the page shows, besides the tables."""

    pngs: Sequence[Path] = ()
    pdfs: Sequence[Path] = ()
    examples: Sequence[Path] = ()


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.DictLoader({name: _read(name) for name in _TEMPLATES}),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.tests["quoted"] = lambda part: isinstance(part, Number)
    return environment


def _examples(paths: Sequence[Path]) -> dict[str, Markup | None]:
    """By corpus; None for one that there is no room for."""
    fragments = {path.stem: examples_section(path) for path in paths}
    sizes = (len(re.sub(r'data:audio/[^"]*', "", fragment).encode()) for fragment in fragments.values())
    fits = fitting(sizes, FOR_EXAMPLES)
    return {corpus: fragment if next(fits) else None for corpus, fragment in fragments.items()}


def report_page(run: Run, files: Contents, origins: Origins) -> str:
    found, methods, tables = sections(run), methods_of(run, origins), shown_tables(run)
    parts = joined([*methods.paragraphs, *(prose for section in found for prose in section.prose)])
    quoted = {(part.table, part.row) for part in parts if isinstance(part, Number)}
    explained = [*tables, *(table for table in map(examples_table, files.examples) if table.rows)]
    drawn = sorted(pictures(run, files.pngs, files.pdfs), key=lambda picture: picture.kind not in _BY_THE_FINDINGS)
    return (
        _environment()
        .get_template("page.html")
        .render(
            sections=found,
            corpora=[section for section in found if section.corpus],
            main_pictures={picture.name: picture for picture in drawn if picture.kind in _BY_THE_FINDINGS},
            other_pictures=[picture for picture in drawn if picture.kind not in _BY_THE_FINDINGS],
            examples=_examples(files.examples),
            methods=methods,
            exports=[layout.EXPORT.format(corpus="<corpus>", unit=unit) for unit in ("sentences", "words")],
            not_run=list(not_run(run)),
            tables=tables,
            data=page_data(run, explained, quoted),
            styles=Markup("".join(map(_read, _STYLES))),
            scripts=Markup("".join(map(_read, _SCRIPTS))),
        )
    )
