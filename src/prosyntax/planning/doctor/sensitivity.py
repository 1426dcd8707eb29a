"""How small an effect a corpus can show.

The intervals of `reverse` depend on little but the information in the whole corpus, that is nats per word times words.
In the Naija and Rhapsodie treebanks, their groups and their speakers, from 500 to 90,000 words, the interval of that
total reached 50 nats to either side where there was no effect, and 240 where the total was 250. It excluded zero for
63% of totals of 200 to 300 nats, and for 88% of those of 300 to 500. benchmarks/forecast.py checks it elsewhere.
"""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.files.ragged import encoded, list_lengths
from prosyntax.files.tables import read_table
from prosyntax.planning.corpus import Corpus
from prosyntax.planning.doctor.costs import sampled_words
from prosyntax.planning.doctor.finding import Finding

CLEAR_TOTAL_NATS = 350
_USUAL_EFFECTS = {"durations": 0.2, "pauses": 0.05}
"""Nats per word, in those two treebanks."""
_FEW_WORDS = 20_000
"""Durations given the word, which carry about 0.05 nats per word, can need three times the total."""


def _words_of_distinct_texts(corpus: Corpus) -> int:
    """A script has only as much evidence as it has texts."""
    if corpus.format.archives or corpus.format.is_generated:
        return sampled_words(corpus)
    shards = (read_table(Path(corpus.listed(shard)), ["words"]) for shard in range(len(corpus.index.shards)))
    words = pa.concat_tables(shards)["words"].drop_null()
    first = np.unique(encoded(pc.binary_join(words, " "))[0], return_index=True)[1]
    return min(sampled_words(corpus), int(list_lengths(words)[first].sum()))


def sensitivity(corpus: Corpus) -> Finding:
    words = max(1, _words_of_distinct_texts(corpus))
    smallest = CLEAR_TOTAL_NATS / words
    missed = next((name for name, usual in _USUAL_EFFECTS.items() if usual < smallest), None)
    figure = np.format_float_positional(smallest, 1, fractional=False, trim="-")
    shown = f"With {words:,} words, {corpus.name} should show about {figure} nats per word, given length."
    if missed:
        return "note", f"{shown} That may be too little speech: {missed} usually carry about {_USUAL_EFFECTS[missed]}."
    if words < _FEW_WORDS:
        return "note", f"{shown} It may be too little speech for an effect given the word."
    return (
        "ok",
        f"{shown} Durations usually carry {_USUAL_EFFECTS['durations']}, and pauses {_USUAL_EFFECTS['pauses']}.",
    )
