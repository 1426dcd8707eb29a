"""TIMIT: <part>/<dialect>/<speaker>/<sentence> with .WAV, .TXT, .WRD and .PHN files, in either case."""

import re
from collections.abc import Iterator

from prosyntax.config.base import Location
from prosyntax.corpora.format import Format
from prosyntax.corpora.speakers import by_code
from prosyntax.corpora.utterances import left_out
from prosyntax.errors import Unusable
from prosyntax.files.folders import AUDIO_SUFFIXES, find_files
from prosyntax.files.schemas import Utterance
from prosyntax.files.text import read_text
from prosyntax.language.words import spoken_words

_SPEAKER = r"[fm][a-z]{3}\d"
_SAMPLE_RANGE = re.compile(r"^\s*\d+\s+\d+\s")


class Timit(Format):
    name = "timit"
    runs_unasked = False

    path: Location

    def read(self) -> Iterator[Utterance]:
        recordings, texts, phones = (find_files(self.path, kind) for kind in (AUDIO_SUFFIXES, [".txt"], [".phn"]))
        speakers = by_code(phones, _SPEAKER)
        for key, timings in phones.items():
            speaker = speakers.get(key, "")
            identifier = f"{speaker}_{key.lower().rpartition('/')[2]}" if speaker else key
            try:
                if key not in recordings or key not in texts:
                    raise Unusable(f"no recording or no .TXT beside the .PHN file: {timings}")
                words = spoken_words(_SAMPLE_RANGE.sub("", read_text(texts[key])))
            except Unusable as error:
                yield left_out(identifier, error)
                continue
            row: Utterance = {"id": identifier, "speaker": speaker, "words": words, "is_sentence": True}
            yield row | {"audio": recordings[key], "timings": timings}
