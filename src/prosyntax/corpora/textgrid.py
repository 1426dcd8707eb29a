"""A folder of TextGrids or .lab alignments, with the punctuated text given apart."""

import os
from collections.abc import Iterator

from prosyntax.config.base import Location
from prosyntax.corpora.audio import TRANSCRIPT_SUFFIXES
from prosyntax.corpora.speakers import NamedSpeakers
from prosyntax.corpora.utterances import left_out
from prosyntax.errors import Unusable
from prosyntax.files.folders import AUDIO_SUFFIXES, FileIndex, find_files, identifiers
from prosyntax.files.keyed import read_keyed_lines
from prosyntax.files.schemas import Utterance
from prosyntax.files.text import read_text
from prosyntax.language.words import spoken_words

TIMING_SUFFIXES = (".textgrid", ".lab")


class TextGrids(NamedSpeakers):
    name = "textgrid"
    path_keys = ("path", "transcripts", "audio")

    path: Location
    transcripts: Location
    audio: Location | None = None

    def read(self) -> Iterator[Utterance]:
        grids = find_files(self.path, TIMING_SUFFIXES)
        ids = identifiers(grids)
        speakers = self.speakers_of(grids)
        recordings = FileIndex(self.audio, AUDIO_SUFFIXES)
        source = self.transcripts
        listed = {} if os.path.isdir(source) else read_keyed_lines(source)
        text_files = FileIndex(source if os.path.isdir(source) else None, TRANSCRIPT_SUFFIXES)
        for key, identifier in ids.items():
            try:
                text = (
                    read_text(file)
                    if (file := text_files.get(identifier, key))
                    else listed.get(identifier, listed.get(key))
                )
                if text is None:
                    raise Unusable(f"no transcript has this id: {identifier} is not in {source}")
            except Unusable as error:
                yield left_out(identifier, error)
                continue
            yield {
                "id": identifier,
                "speaker": speakers.get(key, ""),
                "words": spoken_words(text),
                "timings": grids[key],
                "audio": recordings.get(identifier, key),
            }
