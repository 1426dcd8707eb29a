"""RAVDESS: acted emotions. A file's name holds modality, channel, emotion, intensity, statement, take and actor."""

import re
from collections.abc import Iterator

from prosyntax.config.base import Location
from prosyntax.corpora.format import Unaligned
from prosyntax.corpora.utterances import left_out
from prosyntax.files.folders import AUDIO_SUFFIXES, FileIndex
from prosyntax.files.schemas import Utterance

_NAME = re.compile(r"03-01-0([1-8])-0[12]-0([12])-0[12]-(\d\d)")
_EMOTIONS = ("neutral", "calm", "happy", "sad", "angry", "fearful", "disgust", "surprised")
_STATEMENTS = {"1": "Kids are talking by the door.", "2": "Dogs are sitting by the door."}


class Ravdess(Unaligned):
    name = "ravdess"
    runs_unasked = False

    path: Location

    def read(self) -> Iterator[Utterance]:
        # The corpus is often copied with every clip in two folders; a clip counts once.
        clips = {key.rpartition("/")[2]: path for key, path in FileIndex(self.path, AUDIO_SUFFIXES).by_path.items()}
        for identifier, path in clips.items():
            if name := _NAME.fullmatch(identifier):
                row: Utterance = {
                    "id": identifier,
                    "speaker": name[3],
                    "words": _STATEMENTS[name[2]].split(),
                    "audio": path,
                }
                yield row | {"is_sentence": True, "metadata": [("emotion", _EMOTIONS[int(name[1]) - 1])]}
            else:
                yield left_out(identifier, "not the name of a RAVDESS speech clip")
