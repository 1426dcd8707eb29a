"""What was found in a corpus, in a line by which its owner can tell whether it was read as meant."""

from collections import Counter
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.corpora.utterances import usable

_NAMES_SHOWN = 3


@dataclass
class Overview:
    speakers: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    def add(self, shard: pa.Table) -> None:
        self.speakers.update(shard["speaker"].filter(usable(shard)).to_pylist())
        self.faults += shard["reason"].filter(pc.equal(shard["stage"], "read")).to_pylist()

    def __str__(self) -> str:
        names = sorted(self.speakers)
        shown = ", ".join(names if len(names) <= _NAMES_SHOWN else [*names[:_NAMES_SHOWN], "..."])
        voices = f"{len(names):,} {'speaker' if len(names) == 1 else 'speakers'} ({shown})"
        lost = f" {len(self.faults):,} more cannot be used, such as this: {self.faults[0]}." if self.faults else ""
        return f"{self.speakers.total():,} utterances by {voices}.{lost}"
