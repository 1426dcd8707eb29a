"""What a reader is: its options, and what the planner must know of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import pyarrow as pa

from prosyntax.config.base import Settings
from prosyntax.files.schemas import Utterance


@dataclass(frozen=True)
class Archive:
    """A .tar.gz `file` at the address that the key `site` of `downloads` gives. Its folder `member` is kept."""

    site: str
    file: str
    member: str
    words: int
    """Roughly, for planning."""
    has_audio: bool
    needs_md5: bool = False


class Format(Settings):
    """A subclass's fields are the keys that a corpus of its format may have."""

    name: ClassVar[str]
    path_keys: ClassVar[tuple[str, ...]] = ("path",)
    """The fields that name the user's files or folders."""
    shard_by: ClassVar[Literal["speaker", "recording"]] = "speaker"
    has_trees: ClassVar[bool] = False
    has_turns: ClassVar[bool] = False
    """Whether speakers take turns in long recordings. Then even given word times are checked, and get TextGrids."""
    is_generated: ClassVar[bool] = False
    runs_unasked: ClassVar[bool] = True
    """False for a corpus that is mostly there for its labels, and is analysed only if `run` names it."""

    def read(self) -> Iterable[Utterance] | pa.Table:
        raise NotImplementedError

    @property
    def paths(self) -> dict[str, str]:
        return {key: path for key in self.path_keys if (path := getattr(self, key))}

    @property
    def needs_aligner(self) -> bool:
        return False

    @property
    def archives(self) -> dict[str, Archive]:
        """What is to be downloaded, by the name of the folder that it gets."""
        return {}

    def findings(self) -> list[str]:
        """What `doctor` tells of how the files were read."""
        return []

    def defaults(self) -> dict[str, Any]:
        """Its own defaults for other keys of the corpus."""
        return {}


class Unaligned(Format):
    """Recordings with transcripts."""

    @property
    def needs_aligner(self) -> bool:
        return True
