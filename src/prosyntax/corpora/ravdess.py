"""RAVDESS: acted emotions. A file's name holds modality, channel, emotion, intensity, statement, take and actor."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from prosyntax.corpora.utterances import left_out
from prosyntax.files.folders import AUDIO_SUFFIXES, FileIndex
from prosyntax.files.schemas import Row

_NAME = re.compile(r"03-01-0([1-8])-0[12]-0([12])-0[12]-(\d\d)")
_STATEMENTS = {"1": "Kids are talking by the door.", "2": "Dogs are sitting by the door."}


def read(corpus: Mapping[str, Any]) -> Iterator[Row]:
    # The corpus is often copied with every clip in two folders; a clip counts once.
    clips = {key.rpartition("/")[2]: path for key, path in FileIndex(corpus["path"], AUDIO_SUFFIXES).by_path.items()}
    for identifier, path in clips.items():
        if name := _NAME.fullmatch(identifier):
            row = {"id": identifier, "speaker": name[3], "words": _STATEMENTS[name[2]].split(), "is_sentence": True}
            yield row | {"audio": path, "emotion": int(name[1]) - 1}
        else:
            yield left_out(identifier, "not the name of a RAVDESS speech clip")
