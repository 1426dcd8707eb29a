"""From one recording's turns to the stretches that are aligned, and the other voices in each."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

import numpy as np

from prosyntax.config.limits import TURN_SLACK_S
from prosyntax.corpora.conversation.turn import Turn
from prosyntax.files.numbers import require_seconds
from prosyntax.files.schemas import Utterance
from prosyntax.language.sentences import sentence_spans

_LONGEST_PAUSE_S, _LONGEST_PAUSE_BEFORE_LOWER_CASE_S = 2, 10
_LONG_RUN_S = 30
_CONTEXT_S = 0.7
_SLOWEST_LETTER_S = 0.09


class Floor:
    """The turns that are heard on one channel."""

    def __init__(self, turns: Iterable[Turn]) -> None:
        self.turns = sorted(turns, key=lambda turn: (turn.start, turn.end))
        self._starts = [turn.start for turn in self.turns]
        self._latest_ends = list(accumulate((turn.end for turn in self.turns), max))

    def during(self, start: float, end: float) -> list[Turn]:
        near = self.turns[bisect_right(self._latest_ends, start) : bisect_left(self._starts, end)]
        return [turn for turn in near if turn.end > start]

    def others(self, speaker: str, start: float, end: float) -> Utterance:
        """When other voices are heard between two times."""
        heard = [turn for turn in self.during(start, end) if turn.speaker != speaker]
        return {"overlap_starts": [turn.start for turn in heard], "overlap_ends": [turn.end for turn in heard]}


def floors(turns: Sequence[Turn]) -> dict[int | None, Floor]:
    """A turn without a channel may be on any, and is cut from the mix of all."""
    return {
        channel: Floor(turn for turn in turns if channel is None or turn.channel in (channel, None))
        for channel in {turn.channel for turn in turns}
    }


def require_turns_in_seconds(turns: Iterable[Turn]) -> None:
    require_seconds(np.array([(turn.end - turn.start) / len(turn.words) for turn in turns if turn.words]))


def is_punctuated(turns: Sequence[Turn]) -> bool:
    """Whether at least one word in a hundred ends a sentence."""
    words = [word for turn in turns for word in turn.words]
    return 100 * (len(sentence_spans([*words, "Next"], before_lower_case=True)) - 1) >= len(words)


@dataclass
class _Run:
    """Turns that sentences link. The first `skipped` and the last `dropped` words belong to its neighbours."""

    number: int
    turns: list[Turn] = field(default_factory=list)
    skipped: int = 0
    dropped: int = 0


def _sentence_starts(words: Sequence[str]) -> list[int]:
    return [first for first, _ in sentence_spans(words, before_lower_case=True)]


def _continues(earlier: Turn, later: Turn) -> bool:
    if len(earlier.words) in _sentence_starts(earlier.words + later.words):
        return False
    pause = later.start - earlier.end
    if later.words[0].lstrip(".- ")[:1].islower():
        return pause <= _LONGEST_PAUSE_BEFORE_LOWER_CASE_S
    return pause <= _LONGEST_PAUSE_S and not earlier.words[-1].endswith("-")


def _runs(numbered: Sequence[tuple[int, Turn]], rejoin: bool) -> list[_Run]:
    """One speaker's turns. A long run ends at a sentence's end inside a turn, which the next run then shares."""
    runs: list[_Run] = []
    for number, turn in numbered:
        if not (rejoin and runs and _continues(runs[-1].turns[-1], turn)):
            runs.append(_Run(number, [turn]))
            continue
        runs[-1].turns.append(turn)
        if turn.end - runs[-1].turns[0].start > _LONG_RUN_S and (cut := sentence_spans(turn.words)[-1][0]):
            runs[-1].dropped = len(turn.words) - cut
            runs.append(_Run(number, [turn], skipped=cut))
    return runs


def _context(neighbour: Turn, words: Sequence[str]) -> tuple[int, float]:
    """How many of these words of a turn fill about _CONTEXT_S, and how long they take at its pace."""
    pace = min(_SLOWEST_LETTER_S, (neighbour.end - neighbour.start) / len("".join(neighbour.words)))
    taken = list(accumulate(pace * len(word) for word in words))
    count = min(len(words), bisect_left(taken, _CONTEXT_S) + 1)
    return count, taken[count - 1]


def _opening(turn: Turn, floor: Floor) -> tuple[float, list[str]]:
    """Where to cut before a turn, and the words of the turn before it that are then heard.

    No cut between two close turns is safe if their times are a little off. So the aligner gets a few of the
    neighbour's words too, and finds the border itself.
    """
    start, reach = turn.start - TURN_SLACK_S, 2 * TURN_SLACK_S
    near = floor.during(turn.start - reach, turn.start)
    earlier = [other for other in near if other.end < min(turn.end, turn.start + reach)]
    if not earlier:
        return start, []
    neighbour = max(earlier, key=lambda other: other.end)
    count, seconds = _context(neighbour, neighbour.words[::-1])
    return min(start, neighbour.end - seconds), neighbour.words[-count:]


def _closing(turn: Turn, floor: Floor) -> tuple[float, list[str]]:
    """As `_opening`, after a turn."""
    end, reach = turn.end + TURN_SLACK_S, 2 * TURN_SLACK_S
    near = floor.during(turn.end, turn.end + reach)
    later = [other for other in near if other.start > max(turn.start, turn.end - reach)]
    if not later:
        return end, []
    count, seconds = _context(later[0], later[0].words)
    return max(end, later[0].start + seconds), later[0].words[:count]


def cut_turns(recording: str, turns: Sequence[Turn]) -> Iterator[Utterance]:
    """Utterances of timed turns that have words. Each is numbered by the place in time of its first turn."""
    require_turns_in_seconds(turns)
    voices = defaultdict(list)
    for number, turn in enumerate(sorted(turns, key=lambda turn: (turn.start, turn.end, turn.speaker)), start=1):
        voices[turn.speaker, turn.channel].append((number, turn))
    heard, punctuated = floors(turns), is_punctuated(turns)
    for (speaker, channel), numbered in voices.items():
        for run in _runs(numbered, rejoin=punctuated and bool(speaker)):
            (start, before), (end, after) = (
                _opening(run.turns[0], heard[channel]),
                _closing(run.turns[-1], heard[channel]),
            )
            start, words = max(0, start), [word for turn in run.turns for word in turn.words]
            last = len(words) - run.dropped
            yield heard[channel].others(speaker, start, end) | {
                "id": f"{recording}_{run.number}",
                "speaker": speaker,
                "words": words[run.skipped : last],
                "words_before": before + words[: run.skipped],
                "words_after": words[last:] + after,
                "channel": channel,
                "start": start,
                "end": end,
            }
