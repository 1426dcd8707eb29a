"""List a downloaded corpus."""

from pathlib import Path
from typing import Any

from pydantic import ImportString

from prosyntax.corpora.format import Format
from prosyntax.corpora.inventory import Reading
from prosyntax.corpora.listing import write_listing
from prosyntax.language.speech import Stated
from prosyntax.provenance.job import run


def main(
    corpus: str,
    reader: ImportString[type[Format]],
    options: dict[str, Any],
    trees: str | None,
    max_sentences: int | None,
    shards: int,
    metadata: str | None,
    stated: Stated | None,
    listing: Path,
) -> None:
    write_listing(corpus, Reading(reader.checked(options), trees, max_sentences, shards, metadata, stated), {}, listing)


run(main)
