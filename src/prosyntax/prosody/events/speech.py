"""The acoustic cues to events: each word's own, and how they differ from its neighbours', as in AuToBI.

None comes from the words' spelling or from the tree, so the posteriors can be conditions.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from prosyntax.files.ragged import flat, list_lengths
from prosyntax.files.schemas import Row
from prosyntax.prosody.events.words import Words, labels_of, neighbour
from prosyntax.prosody.families import EVENT_CUES
from prosyntax.prosody.timing import duration, pause, speaking_rate

_IN_CONTEXT = {
    *("seconds", "duration", "pause", "phone_lengthening", "rhyme_lengthening", "prominence", "boundary_strength"),
    *("pitch_mean", "pitch_max", "pitch_min", "pitch_slope", "bezier_0", "bezier_3", "tcog_time", "tilt_peak"),
    *("intensity_mean", "intensity_max", "intensity_min", "intensity_slope"),
}


def speech_words(kept: pa.Table, measures: Mapping[str, pa.Table], labels: Sequence[Row]) -> Words:
    lengths = list_lengths(kept["starts"])
    own = {("timing", "seconds"): flat(kept["ends"]) - flat(kept["starts"])}
    own["timing", "pause"] = pause(kept)
    own |= {("timing", feature.__name__): feature(kept, required=False) for feature in (duration, speaking_rate)}
    for family, cue in EVENT_CUES.items():
        table = measures[family].drop_columns(["sentence_id", "lack"])
        own |= {(cue, name): flat(table[name]) for name in table.column_names}
    cues = {}
    for (cue, name), values in own.items():
        cues[f"{cue}:{name}"] = values
        if name in _IN_CONTEXT:
            around = {step: neighbour(values, lengths, step) for step in (-2, -1, 1, 2)}
            cues |= {f"{cue}:{name}{step:+}": around[step] for step in (-1, 1, 2)}
            cues |= {f"{cue}:{name} over {step:+}": values - around[step] for step in (-1, 1)}
            cues[f"{cue}:{name} over context"] = values - pd.DataFrame(around).mean(axis=1).to_numpy()
    return Words(
        kept, pd.DataFrame({name: values.astype(np.float32) for name, values in cues.items()}), labels_of(kept, labels)
    )
