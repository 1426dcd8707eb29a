"""ELAN's and Praat's files, and which of their tiers hold somebody's speech."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from prosyntax.corpora.conversation.turn import Turn
from prosyntax.errors import InputError, Unusable
from prosyntax.files.textgrids import Interval, read_textgrid
from prosyntax.language.words import is_silence

_NOBODY = re.compile(
    r"default|te?xt|tx|speech|wd|ort\w*|(?:transcript(?:ion)?|utterance|sentence|turn|segment|word)s?", re.IGNORECASE
)
_ANNOTATION = re.compile(
    r"(?<![a-z])(?:words?|phon\w*|syll\w*|morph\w*|gloss\w*|transl\w*|notes?|comments?|events?|noises?|topics?|tones"
    r"|breaks|misc|gest\w*|gaze|ref|ft|wd|mb|gl|ps|ph|pos)(?![a-z])",
    re.IGNORECASE,
)
_FEWEST_SINGLE_WORDS = 20


@dataclass(frozen=True)
class SpeechTier:
    """A tier's intervals, without silences. ELAN also says whose it is, and whether it depends on another."""

    name: str
    intervals: list[Interval]
    participant: str = ""
    is_dependent: bool = False

    def turns(self, starred: str = "") -> list[Turn]:
        """The speaker is the participant, what a * stood for in the tier's name, or else that name."""
        speaker = self.participant or starred.strip() or self.name.rpartition("@")[2].strip()
        return [
            Turn("" if _NOBODY.fullmatch(speaker) else speaker, label, start, end)
            for start, end, label in self.intervals
        ]


def _spoken(intervals: Sequence[Interval]) -> list[Interval]:
    return [interval for interval in intervals if not is_silence(interval.label)]


def read_praat(path: str) -> list[SpeechTier]:
    return [SpeechTier(t.name, _spoken(t.intervals())) for t in read_textgrid(path).tiers if not t.has_points]


def read_elan(path: str) -> list[SpeechTier]:
    """A dependent tier without times has its parent's."""
    from pympi import Eaf

    def seconds(ms: int | None) -> float:
        return math.nan if ms is None else ms / 1000

    try:
        file = Eaf(path, suppress_version_warning=True)
        tiers = [(file.get_parameters_for_tier(n), file.get_annotation_data_for_tier(n)) for n in file.get_tier_names()]
    except Exception as error:  # What pympi raises for a damaged file.
        raise Unusable(f"cannot read the ELAN file: {path} ({error})") from error
    return [
        SpeechTier(
            about["TIER_ID"],
            _spoken([Interval(seconds(start), seconds(end), (text or "").strip()) for start, end, text, *_ in rows]),
            about.get("PARTICIPANT", "").strip(),
            "PARENT_REF" in about,
        )
        for about, rows in tiers
    ]


def _coincide(first: SpeechTier, second: SpeechTier) -> bool:
    """A translation starts where its original does, and two people seldom do."""
    starts = [{round(interval.start, 2) for interval in tier.intervals} for tier in (first, second)]
    same_person = first.participant and first.participant == second.participant
    return bool(same_person) or 2 * len(starts[0] & starts[1]) > min(map(len, starts))


def _has_single_words(tier: SpeechTier) -> bool:
    return len(tier.intervals) >= _FEWEST_SINGLE_WORDS and all(len(i.label.split()) == 1 for i in tier.intervals)


def _are_speakers(tiers: Sequence[SpeechTier]) -> bool:
    if any(tier.is_dependent or _ANNOTATION.search(tier.name) for tier in tiers) or all(map(_has_single_words, tiers)):
        return False
    return not any(_coincide(*pair) for pair in combinations(tiers, 2))


def chosen(tiers: Sequence[SpeechTier], patterns: Sequence[str] | None, path: str) -> dict[str, list[Turn]]:
    """The turns of the tiers whose names match; without patterns, of all, if each is plainly a speaker's."""
    filled = [tier for tier in tiers if tier.intervals]
    listed = ", ".join(f"{tier.name!r} ({tier.intervals[0].label[:30]!r})" for tier in filled)
    if patterns is None and filled and not _are_speakers(filled):
        raise InputError(
            f"Cannot tell which tiers of {path} hold the speech. It has {listed}. Set `tiers` to the names of those "
            "with turns, and `word_tiers` to any with one timed word in each interval. A * stands for any speaker."
        )
    found: dict[str, list[Turn]] = {}
    for tier in filled:
        for pattern in patterns or [tier.name]:
            if match := re.fullmatch("(.*)".join(map(re.escape, pattern.split("*"))), tier.name):
                is_only_the_name = match.lastindex == 1 and match[1] != tier.name
                found.setdefault(tier.name, []).extend(tier.turns(match[1] if is_only_the_name else ""))
                break
    if filled and not found:
        raise Unusable(f"no tier has one of the names that were set: {path} has {listed}")
    return found
