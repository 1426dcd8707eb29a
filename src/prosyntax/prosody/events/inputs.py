"""Read the files of a job that predicts events."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from prosyntax.files.schemas import FROM_TEXT
from prosyntax.files.tables import read_table, with_columns_of
from prosyntax.prosody.events.speech import speech_words
from prosyntax.prosody.events.text import text_words
from prosyntax.prosody.events.words import Words


def load_words(predictor: str, kept: Path, labels: Path | None, measures: Sequence[Path]) -> Words:
    """`measures` are the shards of the families in EVENT_CUES."""
    sentences, rows = read_table(kept), read_table(labels).to_pylist() if labels else []
    if predictor == FROM_TEXT:
        return text_words(sentences, rows)
    families = defaultdict(list)
    for path in measures:
        families[path.stem].append(path)
    keys = sentences.select(["sentence_id"])
    return speech_words(sentences, {name: with_columns_of(keys, paths) for name, paths in families.items()}, rows)
