"""Read a corpus's labels of prosodic events."""

from pathlib import Path

import pyarrow as pa

from prosyntax.files.schemas import LABELS, Row, Utterance
from prosyntax.files.tables import read_rows, write_table
from prosyntax.prosody.events.label_files import label_source
from prosyntax.prosody.events.labels import label_words
from prosyntax.provenance.job import run


def main(manifests: list[Path], source: str, tier: str | None, max_excluded_share: float, labels: Path) -> Row:
    utterances = read_rows(Utterance, *manifests, columns=["id", "words", "reason"])
    rows, counts = label_words(utterances, label_source(source, tier), max_excluded_share)
    write_table(pa.Table.from_pylist(rows, LABELS), labels)
    return counts


run(main)
