"""A folder of recordings with a transcript beside each, and speakers as subfolders."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from prosyntax.corpora.speakers import speakers_by_folder
from prosyntax.corpora.utterances import left_out
from prosyntax.errors import Unusable
from prosyntax.reading.folders import AUDIO_SUFFIXES, find_files, identifiers
from prosyntax.reading.text import read_text
from prosyntax.schemas import Row
from prosyntax.text.words import spoken_words

TRANSCRIPT_SUFFIXES = (".normalized.txt", ".txt", ".lab")


def read(corpus: Mapping[str, Any], suffixes: Sequence[str] = AUDIO_SUFFIXES) -> Iterator[Row]:
    recordings = find_files(corpus["path"], suffixes)
    transcripts = find_files(corpus["path"], TRANSCRIPT_SUFFIXES)
    speakers = speakers_by_folder(recordings)
    for key, identifier in identifiers(recordings).items():
        try:
            if key not in transcripts:
                raise Unusable(f"no .txt or .lab transcript beside {recordings[key]}")
            words = spoken_words(read_text(transcripts[key]))
        except Unusable as error:
            yield left_out(identifier, error)
        else:
            yield {"id": identifier, "speaker": speakers[key], "words": words, "audio": recordings[key]}
