"""The Boston University Radio News Corpus: a folder per speaker, with a .txt beside each paragraph's recording.

Its ToBI files are read by `events.label_files`.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from prosyntax.corpora import audio
from prosyntax.corpora.speakers import by_code
from prosyntax.files.folders import AUDIO_SUFFIXES
from prosyntax.files.schemas import Row
from prosyntax.language.words import letters

BREATH = "brth"
_NOISY = ".spn"
_SPEAKER = r"[fm]\d[ab]"


def read(corpus: Mapping[str, Any]) -> Iterator[Row]:
    recordings, transcripts = audio.files_of(corpus, (*AUDIO_SUFFIXES, _NOISY))
    for row in audio.transcribed(recordings, transcripts, by_code(recordings, _SPEAKER)):
        if "reason" not in row:
            row["words"] = [word for word in row["words"] if letters(word) != BREATH]
        yield row
