"""TIMIT: <part>/<dialect>/<speaker>/<sentence> with .WAV, .TXT, .WRD and .PHN files, in either case."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from prosyntax.corpora.utterances import left_out
from prosyntax.errors import Unusable
from prosyntax.reading.folders import AUDIO_SUFFIXES, find_files
from prosyntax.reading.text import read_text
from prosyntax.schemas import Row
from prosyntax.text.words import spoken_words

_SAMPLE_RANGE = re.compile(r"^\s*\d+\s+\d+\s")


def read(corpus: Mapping[str, Any]) -> Iterator[Row]:
    recordings, texts, phones = (find_files(corpus["path"], kind) for kind in (AUDIO_SUFFIXES, [".txt"], [".phn"]))
    for key, timings in phones.items():
        *_, speaker, sentence = ["unknown", *key.lower().split("/")]
        try:
            if key not in recordings or key not in texts:
                raise Unusable(f"no recording or no .TXT beside {timings}")
            words = spoken_words(_SAMPLE_RANGE.sub("", read_text(texts[key])))
        except Unusable as error:
            yield left_out(f"{speaker}_{sentence}", error)
            continue
        row = {"id": f"{speaker}_{sentence}", "speaker": speaker, "words": words, "is_sentence": True}
        yield row | {"audio": recordings[key], "timings": timings}
