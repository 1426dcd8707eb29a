"""Find each sentence of an untimed transcript in its recording.

Runs of two words or more that the recogniser heard just as they are written anchor the text. Each sentence then gets
a passage of its own, so that speech which the transcript lacks, and text which nobody said, spoil no other.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from prosyntax.align.comparing import heard_keys, heard_words, likeness, matcher, said_keys
from prosyntax.files.schemas import Heard, Passage, Sentence
from prosyntax.files.textgrids import Interval
from prosyntax.language.speech import ENGLISH, Speech

_Span = tuple[int, int]

_SHORTEST_RUN = 2
_LEAST_LIKENESS, _LEAST_UNANCHORED_LIKENESS, _LEAST_EDGE_LIKENESS = 0.5, 0.65, 0.25
_LONGEST_UNANCHORED, _MOST_UNCLAIMED = 8, 200
"""Words. A longer sentence would have an anchor if it was said, and among more, a short one is found by chance."""
_BREAK_S = 0.3
"""A gap between heard words at which a sentence may start or end."""
_CLOSE_S, _CONTEXT_WORDS = 0.45, 2
_MARGIN_S, _CLEARANCE_S, _CONTEXT_MARGIN_S = 0.45, 0.15, 0.08
"""A recogniser's word starts late and ends early, by a tenth of a second or so."""
_NOT_FOUND = "the recogniser did not find it in the recording"


def _edge(said: Sequence[str], heard: Sequence[str], backwards: bool) -> int:
    """How many of the heard words next to an anchor stand for the words that are left at a sentence's edge."""
    if not said:
        return 0
    counts = range(min(len(heard), 2 * len(said) + 1) + 1)
    scores = [likeness(said, heard[len(heard) - count :] if backwards else heard[:count]) for count in counts]
    return scores.index(max(scores)) if max(scores) >= _LEAST_EDGE_LIKENESS else 0


def _anchored(sentences: Sequence[Sequence[str]], heard: Sequence[str]) -> list[_Span | None]:
    """The range of heard words for each sentence that has anchors."""
    blocks = matcher([key for keys in sentences for key in keys], heard).get_matching_blocks()
    anchor = {said + i: at + i for said, at, size in blocks if size >= _SHORTEST_RUN for i in range(size)}
    firsts = [0, *accumulate(map(len, sentences))]
    anchors = [
        [(at - first, anchor[at]) for at in range(first, end) if at in anchor] for first, end in pairwise(firsts)
    ]
    limits = [*accumulate((own[0][1] if own else len(heard) for own in reversed(anchors)), min)][::-1]
    spans: list[_Span | None] = []
    taken = 0
    for keys, own, limit in zip(sentences, anchors, [*limits, len(heard)][1:], strict=True):
        spans.append(None)
        if own:
            (head, first), (tail, last) = own[0], own[-1]
            first -= _edge(keys[:head], heard[taken:first], backwards=True)
            end = last + 1 + _edge(keys[tail + 1 :], heard[last + 1 : limit], backwards=False)
            if likeness(keys, heard[first:end]) >= _LEAST_LIKENESS:
                spans[-1], taken = (first, end), end
    return spans


def _between_breaks(keys: Sequence[str], heard: Sequence[Interval], first: int, end: int) -> _Span | None:
    """The one stretch from break to break, among the words that no sentence has claimed, that is like this one."""
    if len(keys) > _LONGEST_UNANCHORED or end - first > _MOST_UNCLAIMED:
        return None
    breaks = [first, *(at for at in range(first + 1, end) if heard[at].start - heard[at - 1].end >= _BREAK_S), end]
    likely = {
        (a, b): score
        for at, a in enumerate(breaks)
        for b in breaks[at + 1 : at + 1 + len(keys)]
        if b - a <= 2 * len(keys) + 1
        and (score := likeness(keys, heard_keys(heard[a:b]))) >= _LEAST_UNANCHORED_LIKENESS
    }
    best = max(likely, key=likely.__getitem__, default=None)
    return best if best and all(a < best[1] and b > best[0] for a, b in likely) else None


def find_sentences(
    sentences: Sequence[Sequence[str]], heard: Sequence[Interval], speech: Speech = ENGLISH
) -> list[_Span | None]:
    """For each sentence's words, the range of heard words that it is, if it was found. Ranges keep their order."""
    keys = [[key for word in words for key in said_keys(word, speech)] for words in sentences]
    spans, taken = _anchored(keys, heard_keys(heard)), 0
    for at, own in enumerate(keys):
        if not spans[at]:
            spans[at] = _between_breaks(own, heard, taken, next((s[0] for s in spans[at:] if s), len(heard)))
        if span := spans[at]:
            taken = span[1]
    return spans


def _bounds(heard: Sequence[Interval], first: int, end: int) -> Passage:
    """Speech that is too close to cut from goes to the aligner too, which finds the border itself."""
    before, after = first, end
    while before > max(0, first - _CONTEXT_WORDS) and heard[before].start - heard[before - 1].end < _CLOSE_S:
        before -= 1
    while after < min(len(heard), end + _CONTEXT_WORDS) and heard[after].start - heard[after - 1].end < _CLOSE_S:
        after += 1
    start, stop = heard[before].start - _MARGIN_S, heard[after - 1].end + _MARGIN_S
    if before:
        start = min(max(start, heard[before - 1].end + _CLEARANCE_S), heard[before].start - _CONTEXT_MARGIN_S)
    if after < len(heard):
        stop = max(min(stop, heard[after].start - _CLEARANCE_S), heard[after - 1].end + _CONTEXT_MARGIN_S)
    return {
        "start": max(0, start),
        "end": stop,
        "words_before": [word.label for word in heard[before:first]],
        "words_after": [word.label for word in heard[end:after]],
    }


def cut(sentences: Iterable[Sentence], heard: Iterable[Heard], speech: Speech = ENGLISH) -> Iterator[Passage]:
    """A passage for each sentence of the recordings that were heard, in order."""
    sentences_of = defaultdict(list)
    for sentence in sentences:
        sentences_of[sentence["utterance"]].append(sentence)
    for row in heard:
        own = [sentence for name in row["utterances"] for sentence in sentences_of[name]]
        words = [] if row["reason"] else heard_words(row)
        for sentence, span in zip(own, find_sentences([s["words"] for s in own], words, speech), strict=True):
            passage: Passage = {"utterance": sentence["utterance"], "words": sentence["words"]}
            if span:
                yield passage | _bounds(words, *span)
            else:
                yield passage | {"stage": "align", "reason": row["reason"] or _NOT_FOUND}
