"""The pieces in which utterances reach the aligner: whole, or cut into passages where a recording is long."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import cast

from prosyntax.config.limits import MOST_UNCUT_WORDS
from prosyntax.files.schemas import Passage, Timing, Utterance

ASK_FOR_TURNS = "give timed turns in the format `turns`, which takes untimed ones only with an `align.recogniser`"


def long_recordings(utterances: Iterable[Utterance]) -> list[list[Utterance]]:
    """The utterances, in spoken order, of each recording with an untimed transcript of many words or several turns."""
    untimed: dict[str | None, list[Utterance]] = defaultdict(list)
    for utterance in sorted(utterances, key=lambda utterance: utterance["id"]):
        if not utterance["reason"] and utterance["start"] is None:
            untimed[utterance["audio"]].append(utterance)
    return [own for own in untimed.values() if own[0].get("is_turn") or len(own[0]["words"]) > MOST_UNCUT_WORDS]


def in_pieces(utterances: Iterable[Utterance], passages: Iterable[Passage]) -> dict[str, list[Utterance]]:
    """For each usable utterance, its passages as utterances of their own, or else itself."""
    cut = defaultdict(list)
    for passage in passages:
        cut[passage["utterance"]].append(passage)
    return {
        utterance["id"]: [
            cast(Utterance, {**utterance, **passage, "id": f"{utterance['id']}\t{number}"})
            for number, passage in enumerate(cut[utterance["id"]])
        ]
        or [_whole(utterance)]
        for utterance in utterances
        if not utterance["reason"]
    }


def _whole(utterance: Utterance) -> Utterance:
    if utterance.get("is_turn"):
        return utterance | {"stage": "align", "reason": f"its turn has no times; {ASK_FOR_TURNS}"}
    return utterance


def placed(pieces: Mapping[str, Sequence[Utterance]]) -> Iterator[Utterance]:
    """Each utterance that was found in its recording, from its first passage's start to its last one's end."""
    for name, own in pieces.items():
        if found := [piece for piece in own if not piece["reason"]]:
            yield found[0] | {"id": name, "end": found[-1]["end"]}


def joined(name: str, pieces: Sequence[Utterance], timings: Mapping[str, Timing]) -> Timing:
    """An utterance's times from those of its pieces. A passage that failed spoils only its own words."""
    if len(pieces) == 1:
        return timings[pieces[0]["id"]] | {"utterance": name}
    columns: dict[str, list[object]] = defaultdict(list)
    for piece in pieces:
        timing, count = timings[piece["id"]], len(piece["words"])
        columns["faults"] += [timing.get("reason", "")] * count
        for key, missing in {"vowels": 0, **dict.fromkeys(("starts", "ends", "fits", "loud_pauses"), math.nan)}.items():
            columns[key] += cast(list[object], timing.get(key, [missing] * count))
        for key in ("phones", "phone_starts", "phone_ends"):
            columns[key] += cast(list[object], timing.get(key, []))
    return cast(Timing, {"utterance": name, **columns})
