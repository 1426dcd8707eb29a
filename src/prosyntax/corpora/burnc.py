"""The Boston University Radio News Corpus: a folder per speaker, with a .txt beside each paragraph's recording.

Its ToBI files are read by `events.label_files`.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from prosyntax.corpora import audio
from prosyntax.reading.folders import AUDIO_SUFFIXES
from prosyntax.schemas import Row
from prosyntax.text.words import letters

BREATH = "brth"
_NOISY = ".spn"
_SPEAKER = re.compile(r"/([fm]\d[ab])")


def read(corpus: Mapping[str, Any]) -> Iterator[Row]:
    for row in audio.transcribed(corpus, *audio.files_of(corpus, (*AUDIO_SUFFIXES, _NOISY))):
        if "reason" not in row:
            row["speaker"] = [row["speaker"], *_SPEAKER.findall(row["audio"].lower())][-1]
            row["words"] = [word for word in row["words"] if letters(word) != BREATH]
        yield row
