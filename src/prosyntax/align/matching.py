"""Find the aligner's intervals for each spoken word, by their characters."""

import heapq
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, takewhile

from prosyntax.errors import Unusable
from prosyntax.language.speech import ENGLISH, Speech
from prosyntax.language.tokens import is_abbreviation, spoken_form, ways_of_saying
from prosyntax.language.words import is_note, is_phrase, is_silence, is_unknown, letters

Span = tuple[int, int]
_State = tuple[int, int]

_MOST_LABELS_PER_NUMBER = 16
_MOST_STATES_PER_WORD = 200
# Costs. An unknown label is the aligner's own doing; another spelling is less certain.
_MARK, _UNKNOWN, _NOISE, _RESPELT, _SHARED = 1, 2, 2, 3, 5


def match_labels(
    words: Sequence[str], labels: Sequence[str], source: str = "the alignment", speech: Speech = ENGLISH
) -> list[Span | None]:
    """For each word, the range of labels that it covers. `source` names the labels in a message.

    The cheapest reading wins. A word gets None if its times are not its own: it shares a label with
    its neighbour, or equally cheap readings disagree about it.
    """
    keys = [None if is_unknown(label) else letters(label) for label in labels]
    if keys == [letters(word) for word in words]:
        return [(index, index + 1) for index in range(len(words))]
    if 2 * len(phrases := list(filter(is_phrase, labels))) > len(labels):
        raise Unusable(f"{source} has phrases where it needs single words: {phrases[0][:60]!r}")
    goal = len(words), len(labels)
    costs: dict[_State, int] = {(0, 0): 0}
    sources: dict[_State, list[_State]] = {(0, 0): []}
    queue = [(0, (0, 0))]
    while queue and queue[0][0] <= costs.get(goal, queue[0][0]):
        cost, state = heapq.heappop(queue)
        if cost > costs[state] or len(costs) > _MOST_STATES_PER_WORD * (len(words) + 1):
            continue
        for following, price in _moves(words, labels, keys, speech, *state):
            if following not in costs or cost + price < costs[following]:
                costs[following], sources[following] = cost + price, [state]
                heapq.heappush(queue, (cost + price, following))
            elif cost + price == costs[following]:
                sources[following].append(state)
    if goal not in costs:
        word, label = max(costs)
        said = repr(words[word]) if word < len(words) else "the end"
        aligned = repr(labels[label]) if label < len(labels) else "the end"
        raise Unusable(f"{source} does not match the transcript: {aligned} for {said}")
    return _agreed_spans(sources, goal)


def _agreed_spans(sources: dict[_State, list[_State]], goal: _State) -> list[Span | None]:
    readings: list[set[Span | None]] = [set() for _ in range(goal[0])]
    pending, seen = [goal], {goal}
    while pending:
        state = pending.pop()
        for source in sources[state]:
            for word in range(source[0], state[0]):
                readings[word].add((source[1], state[1]) if state[0] - source[0] == 1 else None)
            if source not in seen:
                seen.add(source)
                pending.append(source)
    return [spans.pop() if len(spans) == 1 else None for spans in readings]


def _moves(
    words: Sequence[str], labels: Sequence[str], keys: Sequence[str | None], speech: Speech, word: int, label: int
) -> Iterator[tuple[_State, int]]:
    if label == len(labels):
        return
    key = keys[label]
    if key == "" or (key and (is_note(labels[label]) or is_silence(labels[label]))):
        yield (word, label + 1), _NOISE
    if key is None and _follows_lone_mark(words, word):
        yield (word, label + 1), _MARK
    if word == len(words):
        return
    written = letters(words[word])
    parts = [letters(piece) for part in spoken_form(words[word], speech) for piece in part.split("'") if piece]
    for pieces in (parts, [written]):
        yield from (((word + 1, end), cost) for end, cost in _spellings(pieces, keys, label))
    if key and any(c.isdigit() for c in written):
        said = accumulate(takewhile(bool, (part or "" for part in keys[label : label + _MOST_LABELS_PER_NUMBER])))
        for end, so_far in enumerate(said, start=label + 1):
            if ways_of_saying(words[word], speech).fullmatch(so_far):
                yield (word + 1, end), _RESPELT
    elif key and key != written and _is_respelling(words[word], key):
        yield (word + 1, label + 1), _RESPELT
    if word + 1 < len(words) and key in (None, written + letters(words[word + 1])):
        yield (word + 2, label + 1), _SHARED


def _follows_lone_mark(words: Sequence[str], word: int) -> bool:
    """Aligners take a dash between spaces for an unknown word, and give it part of the pause."""
    return not letters(words[word - 1].split()[-1] if word else words[0].split()[0])


def _spellings(pieces: Sequence[str], keys: Sequence[str | None], label: int) -> Iterator[tuple[int, int]]:
    """The ways in which labels spell the pieces, with an unknown label standing for whole pieces."""
    whole = "".join(pieces)
    edges = [len("".join(pieces[:i])) for i in range(len(pieces) + 1)]
    reached = {0: 0}
    for end, key in enumerate(keys[label : label + len(whole)], start=label + 1):
        if key is None:
            cheapest = [(at, cost) for at, cost in reached.items() if at in edges]
            reached = {
                edge: min(earlier) + _UNKNOWN
                for edge in edges
                if (earlier := [cost for at, cost in cheapest if at < edge])
            }
        else:
            reached = {at + len(key): c for at, c in reached.items() if key and whole.startswith(key, at)}
        if len(whole) in reached:
            yield end, reached[len(whole)]
        if not reached:
            return


def _is_respelling(word: str, key: str) -> bool:
    """An abbreviation written out, or a near spelling such as "mueller" for "Müller"."""
    written = letters(word)
    if key[0] != written[0]:
        return False
    shortened = is_abbreviation(word) or ("." in word and len(written) <= 3 and len(key) > 2 * len(written))
    return shortened or (len(written) > 3 and SequenceMatcher(None, written, key).ratio() >= 0.85)
