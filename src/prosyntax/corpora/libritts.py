"""LibriTTS (OpenSLR 60), with its own audio or with LibriTTSLabel's alignments."""

import os
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from prosyntax.config.base import Distinct, Location
from prosyntax.corpora.format import Archive, Format
from prosyntax.corpora.textgrid import TIMING_SUFFIXES
from prosyntax.corpora.utterances import left_out
from prosyntax.errors import InputError, Unusable
from prosyntax.files import layout
from prosyntax.files.folders import AUDIO_SUFFIXES, FileIndex, find_files
from prosyntax.files.schemas import Utterance
from prosyntax.files.text import read_text
from prosyntax.language.words import spoken_words

_FOLDER = "LibriTTS"
_UTTERANCES = {
    "dev-clean": 5736,
    "dev-other": 4613,
    "test-clean": 4837,
    "test-other": 5120,
    "train-clean-100": 33_236,
    "train-clean-360": 116_500,
    "train-other-500": 205_044,
}
_WORDS_PER_UTTERANCE = 17.5
"""Table 1 of Min et al."""


def _words_in(subset: str) -> int:
    """A subset of a mirror's own is taken to be as large as the paper's largest."""
    return round(_UTTERANCES.get(subset, _UTTERANCES["train-clean-100"]) * _WORDS_PER_UTTERANCE)


def _listed_texts(root: str) -> Iterator[tuple[str, str]]:
    """Normalised texts from the chapters' tables, which also list rows that have no files."""
    for table in find_files(root, [".trans.tsv"]).values():
        try:
            rows = [line.rstrip().split("\t") for line in read_text(table).split("\n")]
        except Unusable:
            continue  # Its sentences still have their own text files, or are left out for want of one.
        yield from ((row[0], row[2]) for row in rows if len(row) == 3)


class LibriTts(Format):
    """Without a `path`, its `subsets` are downloaded."""

    name = "libritts"
    path_keys = ("path", "alignments")

    path: Location | None = None
    subsets: Distinct[Annotated[str, Field(pattern=r"^\w[\w-]*$")]] | None = None
    alignments: Location | None = None

    @model_validator(mode="after")
    def _can_be_found(self) -> Self:
        if not (self.path or self.subsets):
            raise InputError(f"A corpus of the format {self.name} needs `subsets`, or a `path`.")
        return self

    @property
    def needs_aligner(self) -> bool:
        return not self.alignments

    @property
    def archives(self) -> dict[str, Archive]:
        return {
            subset: Archive(
                self.name, f"{subset}.tar.gz", f"{_FOLDER}/{subset}", _words_in(subset), True, needs_md5=True
            )
            for subset in ([] if self.path else self.subsets or [])
        }

    def _roots(self) -> Iterator[str]:
        """The subsets' folders, in the corpus's folder or in the one that archives unpack to."""
        path = self.path or layout.ARCHIVE.format(format=self.name, subset="")
        if not self.subsets:
            yield path
        for subset in self.subsets or []:
            candidates = [os.path.join(path, subset), os.path.join(path, _FOLDER, subset)]
            if not (found := [folder for folder in candidates if os.path.isdir(folder)]):
                raise InputError(f"The LibriTTS subset {subset} is not in {path}.")
            yield found[0]

    def read(self) -> Iterator[Utterance]:
        alignments = FileIndex(self.alignments, TIMING_SUFFIXES)
        for root in self._roots():
            recordings = FileIndex(root, AUDIO_SUFFIXES).by_name
            text_files = FileIndex(root, [".normalized.txt"]).by_name
            listed = dict(_listed_texts(root))
            for identifier in sorted({*recordings, *text_files, *listed}):
                audio, timings = recordings.get(identifier), alignments.get(identifier)
                try:
                    if self.alignments and not timings:
                        raise Unusable("no alignment file")
                    if not (audio or timings):
                        raise Unusable("no audio file")
                    if identifier not in text_files and identifier not in listed:
                        raise Unusable("no normalised transcript")
                    text = read_text(text_files[identifier]) if identifier in text_files else listed[identifier]
                except Unusable as error:
                    yield left_out(identifier, error)
                    continue
                speaker, *rest = os.path.basename(identifier).split("_")
                yield {
                    "id": identifier,
                    "speaker": speaker,
                    "recording": "_".join([speaker, *rest[:1]]),
                    "words": spoken_words(text),
                    "audio": audio,
                    "timings": timings,
                }
