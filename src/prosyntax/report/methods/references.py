"""The works of references.yaml, as citations, as a list for people, and as BibTeX."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from prosyntax.analysis.names import listed
from prosyntax.report.prose import Citation

_OTHERS = "others"


@cache
def _works() -> dict[str, dict[str, Any]]:
    return dict(yaml.load(Path(__file__).with_name("references.yaml").read_bytes(), yaml.CSafeLoader))


def _without_markup(text: object) -> str:
    return re.sub(r"[{}\\]", "", str(text)).replace("--", "\N{EN DASH}")


def _short_authors(work: dict[str, Any]) -> str:
    names = [_without_markup(author).partition(",")[0] for author in work["author"]]
    return f"{names[0]} et al." if len(names) > 2 or _OTHERS in names else listed(names)


def cite(key: str) -> Citation:
    work = _works()[key]
    return Citation(key, f"({_short_authors(work)}, {work.get('year', 'n.d.')})")


def corpus_citation(origins: Iterable[str]) -> Citation | None:
    """From the names of a corpus's format and of its downloads."""
    known = ((key, work["corpus"]) for key, work in _works().items() if "corpus" in work)
    return next((cite(key) for key, name in known if any(origin.startswith(name) for origin in origins)), None)


def reference(key: str) -> str:
    work = _works()[key]
    venue = next((work[field] for field in ("journal", "booktitle", "howpublished") if field in work), None)
    place = ", ".join(str(part) for part in (venue, work.get("volume"), work.get("pages")) if part)
    parts = [f"{_short_authors(work)} ({work.get('year', 'n.d.')})", work["title"], place]
    return _without_markup(" ".join(f"{part}." for part in parts if part)) + (
        f" doi:{work['doi']}" if "doi" in work else ""
    )


def bibtex(key: str) -> str:
    fields = _works()[key] | {"author": " and ".join(_works()[key]["author"])}
    lines = (f"  {name} = {{{value}}},\n" for name, value in fields.items() if name not in ("type", "corpus"))
    return f"@{fields['type']}{{{key},\n{''.join(lines)}}}\n"
