"""The acoustic cues to events: each word's own, and how they differ from its neighbours', as in AuToBI.

None comes from the words' spelling or from the tree, so the posteriors can be conditions.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from prosyntax.files.ragged import flat, list_lengths
from prosyntax.files.schemas import Row
from prosyntax.prosody.events.words import Words, labels_of, neighbour
from prosyntax.prosody.families import EVENT_CUES, FAMILIES
from prosyntax.prosody.registry import values_of

_IN_CONTEXT = {
    *("seconds", "duration", "pause", "phone_lengthening", "rhyme_lengthening", "prominence", "boundary_strength"),
    *("pitch_mean", "pitch_max", "pitch_min", "pitch_slope", "bezier_0", "bezier_3", "tcog_time", "tilt_peak"),
    *("intensity_mean", "intensity_max", "intensity_min", "intensity_slope"),
}


def speech_words(kept: pa.Table, labels: Sequence[Row]) -> Words:
    """`kept` has the columns of the EVENT_CUES families too."""
    lengths = list_lengths(kept["starts"])
    own = {("timing", "seconds"): flat(kept["ends"]) - flat(kept["starts"])}
    for name in ("pause", "duration", "speaking_rate"):
        own["timing", name] = values_of(name, kept, {"final_pause": False})
    own |= {(cue, name): flat(kept[name]) for family, cue in EVENT_CUES.items() for name in FAMILIES[family].columns}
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
