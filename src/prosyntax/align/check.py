"""Decide for each sentence whether its times can be trusted.

Every sentence has a fit. Those that it makes suspects go to the recogniser, which has the last word. Recordings
that it has heard already are judged by it throughout.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from prosyntax.align.comparing import heard_words
from prosyntax.align.hearing import SPEECH_MISSING, SUSPECT_FIT, Aligned, objection
from prosyntax.align.recogniser import Listener
from prosyntax.align.settings import Listening
from prosyntax.config.limits import TURN_SLACK_S
from prosyntax.errors import Unusable
from prosyntax.files.recordings import RATE, Recording, with_recordings
from prosyntax.files.schemas import Heard, Sentence, Timing, Utterance, Verdict
from prosyntax.files.textgrids import Interval
from prosyntax.language.speech import ENGLISH, Speech

OVERLAP = "another voice covers it on the same channel"

_SUSPECT_PAUSE_S, _SUSPECT_WORD_NATS = 0.1, -2.2
"""The loud part of a pause; and a word's fit times its seconds, which is low where it has swallowed other speech."""
_STRANDED_FIT, _LONG_PAUSE_S = -5, 0.3
"""A word that fits this badly beside such a pause may belong on its other side."""
_NEAR_WORDS = 3
_HOPELESS_FIT, _HOPELESS_RATIO, _HOPELESS_PAUSE_S = -2.6, 1.8, 0.2
"""Without a recogniser, a fit must be this low and this many times the shard's median, or a pause this loud."""


def _aligned(sentence: Sentence, timing: Timing) -> Aligned:
    span = slice(sentence["first_word"], sentence["first_word"] + len(sentence["words"]))
    columns = (timing["starts"], timing["ends"], timing["fits"], timing["loud_pauses"])
    unknown = [math.nan] * len(sentence["words"])
    return Aligned(sentence["words"], *(np.array(own[span] if own else unknown, float) for own in columns))


def _is_covered(utterance: Utterance, start: float, end: float, slack: float) -> bool:
    """Whether another's turn reaches further than `slack` into a stretch, or lies mostly in it."""
    return any(
        min(end, until) - max(start, since) > min(slack, (until - since) / 2, (end - start) / 2)
        for since, until in zip(utterance["overlap_starts"] or (), utterance["overlap_ends"] or (), strict=True)
    )


def _suspect_part(sentence: Aligned) -> Aligned | None:
    """All of a sentence that fits badly, or else the part around its doubtful words."""
    if not sentence.fit >= SUSPECT_FIT:
        return sentence
    is_long_pause = sentence.starts[1:] - sentence.ends[:-1] >= _LONG_PAUSE_S
    is_stranded = (np.r_[False, is_long_pause] | np.r_[is_long_pause, False]) & (sentence.fits < _STRANDED_FIT)
    follows_speech = np.r_[False, sentence.loud_pauses[1:] >= _SUSPECT_PAUSE_S]
    doubtful = np.flatnonzero(is_stranded | follows_speech | (sentence.fits * sentence.lengths < _SUSPECT_WORD_NATS))
    return sentence[max(0, doubtful[0] - _NEAR_WORDS) : doubtful[-1] + _NEAR_WORDS + 1] if len(doubtful) else None


def _by_fit_alone(sentence: Aligned, median_fit: float) -> str | None:
    if sentence.fit < min(_HOPELESS_FIT, _HOPELESS_RATIO * median_fit):
        return f"its sound does not fit its transcript: the fit is {sentence.fit:.1f}"
    if (loud := sentence.loud_pauses[1:].max(initial=0)) >= _HOPELESS_PAUSE_S:
        return f"{SPEECH_MISSING}: a pause is as loud as speech for {loud:.1f} s"
    return None


def _within(words: Iterable[Interval], start: float, end: float) -> list[Interval]:
    return [word for word in words if start <= (word.start + word.end) / 2 <= end]


@dataclass(frozen=True)
class _Judge:
    """What the verdicts on one shard share. `heard` has the words of each utterance's recording, if it was cut."""

    heard: dict[str, list[Interval]]
    listen: Listener | None
    listen_to: Listening
    median_fit: float
    speech: Speech

    def _objection(self, sentence: Aligned, utterance: Utterance, recording: Recording) -> tuple[bool, str | None]:
        """Whether the recogniser heard any of it, and what speaks against it."""
        if (heard := self.heard.get(utterance["id"])) is not None:
            return True, objection(sentence, _within(heard, *sentence.surroundings), self.speech)
        if not self.listen:
            return False, _by_fit_alone(sentence, self.median_fit)
        if part := sentence if self.listen_to == "all" else _suspect_part(sentence):
            return True, objection(
                part, self.listen(recording.stretch(utterance).between(*part.surroundings)), self.speech
            )
        return False, None

    def verdict(self, sentence: Aligned, utterance: Utterance, recording: Recording) -> Verdict:
        """Times that came with the corpus are taken as they are, and so are those of the other voices."""
        is_given = utterance["starts"] is not None
        if _is_covered(utterance, sentence.starts[0], sentence.ends[-1], 0.05 if is_given else TURN_SLACK_S):
            return {"stage": "filter", "reason": OVERLAP}
        if is_given:
            return {}
        try:
            was_heard, reason = self._objection(sentence, utterance, recording)
        except Unusable as error:
            return {"stage": "align", "reason": str(error)}
        found: Verdict = {"was_heard": was_heard}
        if reason and (rate := recording.stretch(utterance).file.samplerate) < RATE:
            reason += f"; its sampling rate is only {rate:,} Hz"
        return found | {"stage": "align", "reason": reason} if reason else found

    def is_quiet(self, utterance: Utterance, start: float, end: float | None) -> bool:
        """Whether nobody is known to speak between a sentence and the next."""
        if end is None or math.isnan(end):
            return False
        heard = self.heard.get(utterance["id"], [])
        return not (_is_covered(utterance, start, end, 0) or _within(heard, start, end))


def _verdicts(
    sentences: Sequence[Sentence], utterance: Utterance, timing: Timing, recording: Recording, judge: _Judge
) -> list[Verdict]:
    found: list[Verdict] = []
    for sentence in sentences:
        aligned, first = _aligned(sentence, timing), sentence["first_word"]
        row: Verdict = {"sentence_id": sentence["sentence_id"], "fit": aligned.fit}
        if timing["faults"] and timing["faults"][first]:
            row |= {"stage": "align", "reason": timing["faults"][first]}
        elif not sentence["reason"] and not np.isnan(aligned.starts + aligned.ends).any():
            row |= judge.verdict(aligned, utterance, recording)
            following = [*timing["starts"], timing["end"]][first + len(aligned.words)]
            row["ends_in_pause"] = judge.is_quiet(utterance, aligned.ends[-1], following)
        found.append(row)
    for row, following_row in pairwise(found):
        if following_row.get("stage") == "align":
            row["ends_in_pause"] = False
    return found


def check(
    utterances: Iterable[Utterance],
    sentences: Iterable[Sentence],
    timings: Iterable[Timing],
    heard: Iterable[Heard] = (),
    listen: Listener | None = None,
    listen_to: Listening = "suspects",
    speech: Speech = ENGLISH,
) -> Iterator[Verdict]:
    """A row for each sentence of the utterances that have times."""
    timing_of = {row["utterance"]: row for row in timings if not row["reason"]}
    sentences_of = defaultdict(list)
    for sentence in sentences:
        sentences_of[sentence["utterance"]].append(sentence)
    fits = [_aligned(sentence, timing).fit for name, timing in timing_of.items() for sentence in sentences_of[name]]
    known = [fit for fit in fits if not math.isnan(fit)]
    heard_in: dict[str, list[Interval]] = {}
    for row in (row for row in heard if not row["reason"]):
        heard_in |= dict.fromkeys(row["utterances"], heard_words(row))
    judge = _Judge(heard_in, listen, listen_to, float(np.median(known or [0])), speech)
    for utterance, recording in with_recordings(row for row in utterances if row["id"] in timing_of):
        yield from _verdicts(sentences_of[utterance["id"]], utterance, timing_of[utterance["id"]], recording, judge)
