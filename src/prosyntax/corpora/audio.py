"""A folder of recordings with a transcript beside each, and speakers as subfolders."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from prosyntax.config.base import Location
from prosyntax.corpora.format import Unaligned
from prosyntax.corpora.speakers import NamedSpeakers
from prosyntax.corpora.utterances import left_out
from prosyntax.errors import Unusable
from prosyntax.files.folders import AUDIO_SUFFIXES, find_files, identifiers
from prosyntax.files.schemas import Utterance
from prosyntax.files.text import read_text
from prosyntax.language.words import letters, spoken_words, unknown_note, without_noises

TRANSCRIPT_SUFFIXES = (".normalized.txt", ".txt", ".lab")
UNREADABLE = (".m4a", ".mp4", ".aac", ".wma", ".webm", ".mov", ".mkv", ".avi", ".amr", ".3gp")
_TURN_LABEL = re.compile(
    r"^[ \t*]*([A-Z][\w.]{0,30}(?:[ _][A-Z\d][\w.]{0,30})?)(?::\s|[ \t]+\d+:\d\d[ \t]*$)", re.MULTILINE
)


def _as_spoken(text: str, speaker: str) -> str:
    """The aligner finds a time for any word, so text that may not have been said must not reach it."""
    own_name = letters(speaker)
    text = _TURN_LABEL.sub(lambda label: "" if letters(label[1]) == own_name else label[0], without_noises(text))
    if label := _TURN_LABEL.search(text):
        raise Unusable(
            f"a line starts with a speaker's label; for several speakers in a file, use the format `turns`: {label[1]}"
        )
    if note := unknown_note(text):
        raise Unusable(f"the transcript has a note in brackets; delete it, or the brackets if it was said: {note[:60]}")
    return text


def require_readable(recording: str) -> None:
    if recording.lower().endswith(UNREADABLE):
        raise Unusable(f"this kind of audio must be converted to WAV or FLAC: {recording}")


def files_of(folder: str, suffixes: Sequence[str]) -> tuple[dict[str, str], dict[str, str]]:
    """The recordings, readable or not, and the transcripts."""
    return find_files(folder, (*suffixes, *UNREADABLE)), find_files(folder, TRANSCRIPT_SUFFIXES)


def transcribed(
    recordings: Mapping[str, str],
    transcripts: Mapping[str, str],
    speakers: Mapping[str, str],
    as_spoken: Callable[[str, str], str] = lambda text, _: text,
) -> Iterator[Utterance]:
    """A row for each recording. `as_spoken` takes a transcript and its speaker."""
    for key, identifier in identifiers(recordings).items():
        try:
            require_readable(recordings[key])
            if key not in transcripts:
                raise Unusable(f"no .txt or .lab transcript beside the recording: {recordings[key]}")
            words = spoken_words(as_spoken(read_text(transcripts[key]), speakers.get(key, "")))
        except Unusable as error:
            yield left_out(identifier, error)
        else:
            yield {"id": identifier, "speaker": speakers.get(key, ""), "words": words, "audio": recordings[key]}


class Audio(NamedSpeakers, Unaligned):
    name = "audio"

    path: Location

    def read(self) -> Iterator[Utterance]:
        recordings, transcripts = files_of(self.path, AUDIO_SUFFIXES)
        yield from transcribed(recordings, transcripts, self.speakers_of(recordings), _as_spoken)
        folders = set(map(os.path.dirname, recordings))
        for key, path in transcripts.items():
            is_another_version = os.path.splitext(key)[0] in recordings
            if key not in recordings and not is_another_version and os.path.dirname(key) in folders:
                yield left_out(os.path.relpath(path, self.path), f"no recording beside the transcript: {path}")
