"""Join sentences, times and trees by id, and check that they describe the same words."""

import math
from collections.abc import Iterable, Iterator
from typing import cast

import numpy as np

from prosyntax.config.limits import MAX_PAUSE_S, ROUNDING_S
from prosyntax.errors import Unusable
from prosyntax.files.numbers import require_seconds
from prosyntax.files.schemas import Joined, Parse, Sentence, Timing, Verdict
from prosyntax.language.syllables import OWN_COUNTS, SyllableCounter
from prosyntax.syntax.trees import linearise, tree_depth


def _times(sentence: Joined, timing: Timing, count_syllables: SyllableCounter) -> Joined:
    words = sentence["words"]
    span = slice(sentence["first_word"], sentence["first_word"] + len(words))
    starts, ends = timing["starts"][span], timing["ends"][span]
    require_seconds(np.subtract(ends, starts))
    previous_end = starts[0]
    for word, start, end in zip(words, starts, ends, strict=True):
        if math.isnan(start + end):
            raise Unusable(f"a word has no time of its own: {word!r}")
        if end - start < ROUNDING_S:
            raise Unusable(f"a word does not end after it starts: {word!r}")
        if start < previous_end - ROUNDING_S:
            raise Unusable(f"a word overlaps the one before it: {word!r}")
        if start > previous_end + MAX_PAUSE_S:
            raise Unusable(f"over {MAX_PAUSE_S} s pass between two words, as when two sentences share an id: {word!r}")
        previous_end = end
    own = {name: values[span] for name, values in timing["own_features"] or []}
    own_counts = own.get(OWN_COUNTS, [math.nan] * len(words))
    syllables, sources = zip(*map(count_syllables, words, timing["vowels"][span], own_counts), strict=True)
    return {
        "starts": starts,
        "ends": ends,
        "next_start": timing["starts"][span.stop] if span.stop < len(timing["starts"]) else timing["end"],
        "syllables": list(syllables),
        "syllable_source": list(sources),
        "own_features": list(own.items()),
    }


def join(
    sentences: Iterable[Sentence],
    timings: Iterable[Timing],
    trees: Iterable[Parse],
    count_syllables: SyllableCounter,
    verdicts: Iterable[Verdict] = (),
) -> Iterator[Joined]:
    """One row per sentence. `trees` is empty where the sentences carry imported ones."""
    timing_of = {row["utterance"]: row for row in timings}
    tree_of = {row["sentence_id"]: row for row in trees}
    verdict_on = {row["sentence_id"]: row for row in verdicts}
    for sentence in cast(Iterable[Joined], sentences):
        if sentence["reason"]:
            yield sentence
            continue
        timing, parsed = timing_of[sentence["utterance"]], tree_of.get(sentence["sentence_id"], sentence)
        verdict = verdict_on.get(sentence["sentence_id"], {"ends_in_pause": True})
        if failure := next((row for row in (timing, verdict, parsed) if row.get("reason")), None):
            yield sentence | {"stage": failure["stage"], "reason": failure["reason"]}
            continue
        stage = "align"
        try:
            times = _times(sentence, timing, count_syllables)
            if not verdict["ends_in_pause"]:
                times["next_start"] = math.nan
            stage = "parse"
            symbols, advance = linearise(parsed["tree"], sentence["words"])
        except Unusable as error:
            yield sentence | {"stage": stage, "reason": str(error)}
        else:
            structure: Joined = {"symbols": symbols, "advance": advance, "depth": tree_depth(symbols)}
            yield sentence | times | structure | {"tree": parsed["tree"]}
