"""The Boston University Radio News Corpus: a folder per speaker, with a .txt beside each paragraph's recording.

Its ToBI files are read by `prosody.events.label_files`.
"""

from collections.abc import Iterator
from typing import Any

from prosyntax.config.base import Location
from prosyntax.corpora import audio
from prosyntax.corpora.format import Unaligned
from prosyntax.corpora.speakers import by_code
from prosyntax.files.folders import AUDIO_SUFFIXES
from prosyntax.files.schemas import Utterance
from prosyntax.language.words import letters

BREATH = "brth"
_NOISY = ".spn"
_SPEAKER = r"[fm]\d[ab]"


class Burnc(Unaligned):
    name = "burnc"
    runs_unasked = False

    path: Location
    labels: Location | None = None

    def defaults(self) -> dict[str, Any]:
        return {} if self.labels else {"labels": self.path, "labels_by": "people"}

    def read(self) -> Iterator[Utterance]:
        recordings, transcripts = audio.files_of(self.path, (*AUDIO_SUFFIXES, _NOISY))
        for row in audio.transcribed(recordings, transcripts, by_code(recordings, _SPEAKER)):
            if "reason" not in row:
                row["words"] = [word for word in row["words"] if letters(word) != BREATH]
            yield row
