"""Who spoke a file, going by its path, and whether the names can be trusted."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from prosyntax.config.base import Text
from prosyntax.corpora.format import Format
from prosyntax.errors import InputError
from prosyntax.files.folders import composed

_NO_NAMES = re.compile(r"(wav|audio|sound|clip|recording|file|(text)?grid|align(ment|ed)|lab|data|corpus|all)s?", re.I)


def _by_folder(keys: Collection[str]) -> dict[str, str]:
    """The first folder below those that all the paths share. A file that lies beside those folders has no speaker.

    A lone subfolder is a speaker's, unless its name only says what kind of files it holds.
    """
    shared = Path(os.path.commonpath([os.path.dirname(key) for key in keys] or [""])).parts
    speakers = {key: folders[0] for key in keys if (folders := key.split(os.sep)[len(shared) : -1])}
    if not speakers and len(shared) == 1 and not _NO_NAMES.fullmatch(shared[0]):
        return dict.fromkeys(keys, shared[0])
    if keys and len(set(speakers.values())) < 2:
        raise InputError(
            f"The files, such as {min(keys)!r}, are not in a folder for each speaker. If one person speaks in all of "
            "them, set `speaker` to a name. Otherwise set `speaker_pattern`, such as '([^/_]+)_' for ann_01."
        )
    return speakers


def _by_pattern(keys: Collection[str], pattern: str) -> dict[str, str]:
    try:
        found = {key: re.search(pattern, key) for key in keys}
    except re.error as error:
        raise InputError(f"The `speaker_pattern` {pattern} is not a regular expression: {error}.") from error
    speakers = {key: match[match.lastindex or 0] if match else "" for key, match in found.items()}
    if nameless := [key for key, speaker in speakers.items() if not speaker]:
        raise InputError(f"The `speaker_pattern` {pattern} finds no speaker in {nameless[0]!r}.")
    return speakers


class NamedSpeakers(Format):
    """A folder of files whose paths say who speaks."""

    speaker: Text | None = None
    speaker_pattern: Text | None = None

    def speakers_of(self, keys: Collection[str]) -> dict[str, str]:
        """For each path below the corpus's folder: `speaker`, what `speaker_pattern` finds, or a folder."""
        if self.speaker:
            return dict.fromkeys(keys, self.speaker)
        return _by_pattern(keys, self.speaker_pattern) if self.speaker_pattern else _by_folder(keys)


def by_code(paths: Mapping[str, str], code: str) -> dict[str, str]:
    """For a corpus whose speakers' names have a fixed form, the last folder or file name that starts with one."""
    return {key: found[-1] for key, path in paths.items() if (found := re.findall(f"/({code})", f"/{path.lower()}"))}


def require_one_spelling(speakers: Iterable[str]) -> None:
    """A speaker under two names would be in training and test folds alike."""
    seen: dict[str, str] = {}
    for name in speakers:
        if (other := seen.setdefault(composed(name).casefold(), name)) != name:
            raise InputError(f"The speakers {other!r} and {name!r} look alike. Spell them the same, or clearly apart.")
