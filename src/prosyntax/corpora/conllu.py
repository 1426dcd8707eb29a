"""A spoken treebank in CoNLL-U, with a start and an end for each word in MISC. Further numeric fields are features."""

import math
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import Field, model_validator

from prosyntax.config.base import Location, Text
from prosyntax.corpora.conllu_files import SUFFIXES, Block, read_blocks, stem_of
from prosyntax.corpora.format import Archive, Format
from prosyntax.corpora.timed_words import NO_NAMES, blame, completed, is_feature
from prosyntax.errors import InputError, Unusable
from prosyntax.files import layout
from prosyntax.files.folders import find_files
from prosyntax.files.numbers import numbers
from prosyntax.files.ragged import batched, flat, list_lengths
from prosyntax.files.schemas import Utterance
from prosyntax.files.tables import from_columns, from_rows
from prosyntax.language.words import letters, without_noises
from prosyntax.syntax.dependencies import Token, as_brackets, is_spoken

_BEGIN, _END = (
    re.compile(rf"(?:^|\|)(?:Align|WordAlignment){edge}=(\d+(?:\.\d+)?)(?=\||$)") for edge in ("Begin", "End")
)
_TIME_FIELD = re.compile("(?:align|wordalignment)(?:begin|end)")
_UNINTELLIGIBLE = re.compile("X+|xxx+")
_PAUSE_MARKS = "#_"
_TYPICAL_WORDS = 200_000
_SENTENCES_AT_ONCE = 2000


@lru_cache(maxsize=2**10)
def _written_mark(form: str) -> str:
    """What a token that is not spoken adds to the text. A pause must add nothing, or the text would give it away."""
    return "".join(c for c in without_noises(form) if c not in _PAUSE_MARKS and not letters(c))


def _span(misc: str) -> tuple[float, float]:
    """In seconds. The words of a multiword token may each have times."""
    starts, ends = _BEGIN.findall(misc), _END.findall(misc)
    return (min(map(float, starts)) / 1000, max(map(float, ends)) / 1000) if starts and ends else (math.nan, math.nan)


def _spoken(tokens: Sequence[Token], miscs: Sequence[str]) -> tuple[Utterance, list[str]]:
    """The spoken words with their punctuation and times, and each one's MISC.

    Tokens that share their times and are written as one, such as "excusez" and "-moi", are one word.
    """
    words, starts, ends, own = list[str](), list[float](), list[float](), list[str]()
    is_attached = False
    for token, misc in zip(tokens, miscs, strict=True):
        if spoken := is_spoken(token):
            start, end = _span(misc)
            if is_attached and (start, end) == (starts[-1], ends[-1]):
                words[-1] += token.form
            else:
                words.append(token.form)
                starts.append(start)
                ends.append(end)
                own.append(misc)
        elif words and (mark := _written_mark(token.form)):
            words[-1] += f" {mark}"
        is_attached = spoken and "SpaceAfter=No" in misc
    return {"words": words, "starts": starts, "ends": ends}, own


def _content(block: Block) -> tuple[Utterance, list[str]]:
    try:
        tokens, miscs = block.tokens()
        row, own = _spoken(tokens, miscs)
        row["tree"] = as_brackets(tokens)
    except Unusable as error:
        return {"stage": "read", "reason": str(error)}, []
    if unheard := [
        token.form for token in tokens if token.words[0].tag == "X" and _UNINTELLIGIBLE.fullmatch(token.form)
    ]:
        row |= {"stage": "filter", "reason": f"the transcript lacks some of the speech: {unheard[0]}"}
    return row, own


def _fields(miscs: pa.ChunkedArray) -> Iterator[tuple[str, pa.ChunkedArray]]:
    """Each field that is ever a number, other than the times, with every word's value. It is named in lower case."""
    named: set[str] = set()
    for chunk in miscs.chunks:
        found = pc.extract_regex(pc.split_pattern(chunk, "|").flatten(), r"^(?P<name>\w+)=[-+.\x{2212}]?\d")
        named.update(name.lower() for name in pc.unique(found.drop_null().field("name")).to_pylist())
    for name in sorted(name for name in named if not _TIME_FIELD.fullmatch(name)):
        values = pc.extract_regex(miscs, rf"(?i)(?:^|\|){name}=(?P<value>[^|]*)")
        yield name, pc.struct_field(values, "value").fill_null("")


class Conllu(Format):
    """Without a `path`, a `folder` of the GitHub `repository` is downloaded as it stood at the `commit`."""

    name = "conllu"
    path_keys = ("path", "audio")
    has_trees = True

    path: Location | None = None
    audio: Location | None = None
    speaker: Text | None = None
    repository: Annotated[str, Field(pattern=r"^[\w-]+/\w[\w.-]*$")] | None = None
    commit: Annotated[str, Field(pattern="^[0-9a-f]{40}$")] | None = None
    folder: Annotated[str, Field(pattern=r"^(\w[\w.-]*/?)*$")] = ""

    @model_validator(mode="after")
    def _can_be_found(self) -> Self:
        if not (self.path or (self.repository and self.commit)):
            raise InputError(f"A corpus of the format {self.name} needs a `path`, or a `repository` and a `commit`.")
        return self

    @property
    def archives(self) -> dict[str, Archive]:
        if self.path:
            return {}
        name, file = f"{os.path.basename(str(self.repository))}-{self.commit}", f"{self.commit}.tar.gz"
        return {name: Archive("github", f"{self.repository}/archive/{file}", name, _TYPICAL_WORDS, bool(self.audio))}

    def _files(self) -> list[str]:
        """A repository's subfolders hold other editions of the same sentences."""
        if self.path:
            return [self.path] if os.path.isfile(self.path) else sorted(find_files(self.path, SUFFIXES).values())
        root = os.path.join(layout.ARCHIVE.format(format=self.name, subset=min(self.archives)), self.folder)
        return sorted(path for key, path in find_files(root, SUFFIXES).items() if os.sep not in key)

    def _speaker(self, block: Block, recording: str) -> str:
        """`# speaker` may be only a role within the recording."""
        person, role = (block.comments.get(key, "") for key in ("speaker_id", "speaker"))
        if self.speaker or person.lower() not in NO_NAMES:
            return self.speaker or person
        return "" if person or role.lower() in NO_NAMES else f"{recording}/{role}"

    def _sentences(self, files: Sequence[str]) -> Iterator[tuple[Utterance, list[str]]]:
        """Ids that are plain numbers start again in each file."""
        for path in files:
            document = stem = stem_of(path)
            for number, block in enumerate(read_blocks(path), start=1):
                document = block.comments.get("newdoc_id", document)
                recording = stem_of(block.comments["sound_url"]) if "sound_url" in block.comments else document
                identifier = block.id or str(number)
                row, miscs = _content(block)
                row["id"] = f"{stem}/{identifier}" if identifier.isdecimal() and len(files) > 1 else identifier
                row |= {"speaker": self._speaker(block, recording), "recording": recording, "metadata": block.metadata}
                yield row, miscs

    def read(self) -> pa.Table:
        table, miscs = _as_columns(self._sentences(self._files()))
        if not len(miscs):
            return table
        source = str(self.path or self.repository)
        if np.isnan(flat(table["starts"])).all():
            raise InputError(
                f"No word of {source} has AlignBegin and AlignEnd, in milliseconds. A treebank without times can be "
                "the `trees` of a corpus in another format."
            )
        if not pc.any(pc.not_equal(table["speaker"], "")).as_py():
            raise InputError(
                f"{source} names no speakers. Give each sentence a comment `# speaker_id = ...`, or if one person "
                "says everything, set `speaker` to a name."
            )
        sentence, features = np.repeat(np.arange(len(table)), list_lengths(table["words"])), {}
        for name, cells in _fields(miscs):
            if is_feature(column := numbers(cells)):
                features[name] = column.values
                table = blame(table, sentence, cells, np.flatnonzero(column.is_refused), f"its {name} is not a number")
        return completed(table, features, self.audio, f"{source}, once its milliseconds are converted")


def _as_columns(sentences: Iterable[tuple[Utterance, list[str]]]) -> tuple[pa.Table, pa.ChunkedArray]:
    """The utterances, and the MISC of all their words."""
    tables, miscs = [from_columns(Utterance, 0)], []
    for batch in batched(sentences, _SENTENCES_AT_ONCE):
        tables.append(from_rows((row for row, _ in batch), Utterance))
        miscs.append(pa.array([misc for _, own in batch for misc in own], pa.string()))
    return pa.concat_tables(tables), pa.chunked_array(miscs, pa.string())
