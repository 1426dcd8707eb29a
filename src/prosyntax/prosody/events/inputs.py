"""Read the files of a job that predicts events."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from prosyntax.files.schemas import FROM_TEXT
from prosyntax.files.tables import read_rows, read_table, with_columns_of
from prosyntax.prosody.events.speech import speech_words
from prosyntax.prosody.events.text import text_words
from prosyntax.prosody.events.words import Words


def load_words(files: Mapping[str, Sequence[Path]], predictor: str, prefix: str = "") -> Words:
    """From the files named `kept`, `labels` and `measures` after the prefix."""
    kept = read_table(files[f"{prefix}kept"][0])
    labels = [row for path in files.get(f"{prefix}labels", ()) for row in read_rows(path)]
    if predictor == FROM_TEXT:
        return text_words(kept, labels)
    families = defaultdict(list)
    for path in files[f"{prefix}measures"]:
        families[path.name].append(path)
    for paths in families.values():
        kept = with_columns_of(kept, paths)
    return speech_words(kept, labels)
