"""Utterances from tiers that already have a time for each word."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from prosyntax.config.limits import ROUNDING_S
from prosyntax.corpora.conversation.cutting import floors, is_punctuated
from prosyntax.corpora.conversation.turn import Turn
from prosyntax.files.schemas import Utterance
from prosyntax.language.sentences import sentence_spans
from prosyntax.language.words import letters

UNIT_PAUSE_S = 1
"""Parts the units of words that have neither punctuation nor turns."""
_MOST_EQUAL, _FEWEST_PAIRS = 0.3, 10


def _spans(words: Sequence[Turn], turns: Sequence[Turn]) -> list[tuple[int, int]]:
    """One speaker's words, parted at the edges of their turns, or else at sentences' ends, or else at long pauses."""
    if turns:
        middles = [(word.start + word.end) / 2 for word in words]
        cuts = {bisect_left(middles, time) for turn in turns for time in (turn.start, turn.end)}
    elif is_punctuated(words):
        cuts = {first for first, _ in sentence_spans([" ".join(word.words) for word in words])}
    else:
        cuts = {at for at in range(1, len(words)) if words[at].start - words[at - 1].end >= UNIT_PAUSE_S}
    return list(pairwise(sorted({0, *cuts, len(words)})))


def _are_interpolated(words: Sequence[Turn]) -> bool:
    """Of neighbours that were really aligned, one or two in a hundred are equally long."""
    pairs = [(a, b) for a, b in pairwise(words) if b.start - a.end < ROUNDING_S]
    equal = sum(abs((a.end - a.start) - (b.end - b.start)) < ROUNDING_S for a, b in pairs)
    return len(pairs) >= _FEWEST_PAIRS and equal > _MOST_EQUAL * len(pairs)


def _unit(words: Sequence[Turn], turn: Turn | None) -> Utterance:
    """A turn lends its case and punctuation. Words that share an interval have no times of their own."""
    said = [part for word in words for part in word.words]
    if turn and list(map(letters, turn.words)) == list(map(letters, said)):
        said = turn.words
    times = [(w.start, w.end) if len(w.words) == 1 else (math.nan, math.nan) for w in words for _ in w.words]
    return {"words": said, "starts": [start for start, _ in times], "ends": [end for _, end in times]}


def timed_utterances(recording: str, words: Sequence[Turn], turns: Sequence[Turn]) -> Iterator[Utterance]:
    """Each of `words` is one interval of a word tier. An utterance is numbered by its first word's place in time."""
    voices = defaultdict(list)
    for number, word in enumerate(sorted(words, key=lambda word: (word.start, word.end, word.speaker)), start=1):
        voices[word.speaker, word.channel].append((number, word))
    heard = floors(words)
    for (speaker, channel), numbered in voices.items():
        own, own_turns = [word for _, word in numbered], [turn for turn in turns if turn.speaker == speaker]
        is_made_up = _are_interpolated(own)
        for first, end in _spans(own, own_turns):
            start, stop = own[first].start, own[end - 1].end
            row: Utterance = {"id": f"{recording}_{numbered[first][0]}", "speaker": speaker, "channel": channel}
            if is_made_up:
                reason = f"the words' times were spread evenly over their turns, and not aligned: those of {speaker}"
                yield row | {"stage": "filter", "reason": reason}
                continue
            turn = next((turn for turn in own_turns if turn.start <= (start + stop) / 2 <= turn.end), None)
            following: Utterance = {"end": own[end].start} if end < len(own) else {}
            others = heard[channel].others(speaker, start, max(stop, following.get("end", stop)))
            yield row | _unit(own[first:end], turn) | following | others
