"""Alignments for people to check: a TextGrid for each recording, and a table of the sentences' fits."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from prosyntax.files.schemas import Joined, Row, Timing, Utterance, Verdict
from prosyntax.files.textgrids import Interval, write_textgrid

FIT_COLUMNS = ("sentence_id", "recording", "speaker", "start", "end", "fit", "was_heard", "reason", "text")
_TIERS = ("sentences", "words", "phones", "left out")


def _words(sentence: Joined, timing: Timing | None) -> list[Interval]:
    """Those that have times, even if the sentence was left out."""
    if not timing or timing["reason"]:
        return []
    first = sentence["first_word"]
    words = map(Interval, timing["starts"][first:], timing["ends"][first:], sentence["words"])
    return [word for word in words if word.end > word.start]


def _span(words: Sequence[Interval], utterance: Utterance) -> tuple[float, float]:
    if words:
        return words[0].start, words[-1].end
    if utterance["start"] is None or utterance["end"] is None:
        return math.nan, math.nan
    return utterance["start"], utterance["end"]


def _by_audio(utterances: Iterable[Utterance]) -> dict[str, list[Utterance]]:
    """A `recording` whose utterances are files of their own, as a chapter's are, has no common clock."""
    recordings = defaultdict(list)
    for utterance in utterances:
        recordings[utterance["recording"]].append(utterance)
    found: dict[str, list[Utterance]] = {}
    for name, own in recordings.items():
        is_one_file = len({utterance["audio"] for utterance in own} - {None}) <= 1
        found |= {name: own} if is_one_file else {utterance["id"]: [utterance] for utterance in own}
    return found


def review(
    utterances: Iterable[Utterance],
    sentences: Iterable[Joined],
    timings: Mapping[str, Timing],
    verdicts: Mapping[str, Verdict],
    folder: Path,
) -> Iterator[Row]:
    """Write one shard's TextGrids, with four tiers for each speaker, and give its rows of FIT_COLUMNS."""
    sentences_of = defaultdict(list)
    for sentence in sentences:
        sentences_of[sentence["utterance"]].append(sentence)
    for name, members in _by_audio(utterances).items():
        speakers: dict[str, dict[str, list[Interval]]] = defaultdict(lambda: {tier: [] for tier in _TIERS})
        for utterance in members:
            timing, tiers = timings.get(utterance["id"]), speakers[utterance["speaker"] or "nobody"]
            if timing and timing["phones"]:
                tiers["phones"] += map(Interval, timing["phone_starts"], timing["phone_ends"], timing["phones"])
            for sentence in sentences_of[utterance["id"]]:
                words, text = _words(sentence, timing), " ".join(sentence["words"] or ())
                start, end = _span(words, utterance)
                tiers["words"] += words
                tiers["sentences"].append(Interval(start, end, f"{sentence['sentence_id']}: {text}"))
                if sentence["reason"]:
                    tiers["left out"].append(Interval(start, end, sentence["reason"]))
                place = {"start": round(start, 3), "end": round(end, 3), "text": text}
                yield {**verdicts.get(sentence["sentence_id"], {}), **sentence, **place}
        named = {f"{speaker} - {tier}": own for speaker, tiers in speakers.items() for tier, own in tiers.items()}
        write_textgrid(named, folder / f"{quote(name, safe=' ')}.TextGrid")
