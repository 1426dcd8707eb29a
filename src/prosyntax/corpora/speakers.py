"""Who spoke a file, going by its path, and whether the names can be trusted."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from prosyntax.errors import InputError
from prosyntax.reading.folders import composed
from prosyntax.schemas import UNKNOWN_SPEAKER


def _by_folder(keys: Collection[str]) -> dict[str, str]:
    """The first folder below those that all the paths share."""
    shared = Path(os.path.commonpath([os.path.dirname(key) for key in keys] or [""])).parts
    only = shared[-1] if shared else UNKNOWN_SPEAKER
    return {key: (key.split(os.sep)[len(shared) : -1] or [only])[0] for key in keys}


def _by_pattern(keys: Collection[str], pattern: str) -> dict[str, str]:
    try:
        found = {key: re.search(pattern, key) for key in keys}
    except re.error as error:
        raise InputError(f"The `speaker_pattern` {pattern} is not a regular expression: {error}.") from error
    speakers = {key: match[match.lastindex or 0] if match else "" for key, match in found.items()}
    if nameless := [key for key, speaker in speakers.items() if not speaker]:
        raise InputError(f"The `speaker_pattern` {pattern} finds no speaker in {nameless[0]!r}.")
    return speakers


def speakers_of(keys: Collection[str], corpus: Mapping[str, Any]) -> dict[str, str]:
    """The speaker of each path below the corpus's folder: its `speaker`, what `speaker_pattern` finds, or a folder."""
    if corpus.get("speaker"):
        return dict.fromkeys(keys, corpus["speaker"])
    return _by_pattern(keys, corpus["speaker_pattern"]) if corpus.get("speaker_pattern") else _by_folder(keys)


def require_one_spelling(speakers: Iterable[str]) -> None:
    """A speaker under two names would be in training and test folds alike."""
    seen: dict[str, str] = {}
    for name in speakers:
        if (other := seen.setdefault(composed(name).casefold(), name)) != name:
            raise InputError(f"The speakers {other!r} and {name!r} look alike. Spell them the same, or clearly apart.")
