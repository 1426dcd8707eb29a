"""CANDOR: a folder per conversation, with one stereo recording and a table of turns.

The speech recogniser's times only say where to cut a turn. Word times come from the aligner.
As in the paper, turns are not joined again.
"""

import json
import math
import os
from collections.abc import Iterator, Sequence
from typing import Literal

from prosyntax.config.base import Location
from prosyntax.corpora.conversation.cutting import require_turns_in_seconds
from prosyntax.corpora.conversation.turn import Turn
from prosyntax.corpora.format import Unaligned
from prosyntax.corpora.utterances import left_out
from prosyntax.errors import Unusable
from prosyntax.files.delimited import read_delimited
from prosyntax.files.folders import AUDIO_SUFFIXES
from prosyntax.files.hashing import is_visible
from prosyntax.files.numbers import number
from prosyntax.files.schemas import Utterance
from prosyntax.files.text import read_text

_COLUMNS = ("turn_id", "speaker", "start", "stop", "utterance")
_CHANNELS = {"L": 0, "R": 1}
_MARGIN_S = 0.15
"""Added at each end of a turn, since the recogniser's times can clip its first and last word."""


def _channels(folder: str) -> dict[str, int]:
    """Each speaker's channel. Where both files that give it exist, they must agree."""
    found = []
    for name in ("processed/channel_map.json", "metadata.json"):
        if not os.path.exists(path := os.path.join(folder, name)):
            continue
        try:
            content = json.loads(read_text(path))
            speakers = content.get("speakers")
            pairs = [(s.get("channel"), s["user_id"]) for s in speakers] if speakers else content.items()
            found += [(str(user), _CHANNELS[side]) for side, user in pairs if side in _CHANNELS]
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise Unusable(f"cannot read the speakers' channels: {path} ({error})") from error
    channels = dict(found)
    if not channels:
        raise Unusable("neither channel_map.json nor metadata.json gives the speakers' channels")
    if len(set(found)) > len(set(channels.values())):
        raise Unusable("channel_map.json and metadata.json must give each speaker one channel")
    return channels


def _conversation(folder: str, name: str, transcript: str) -> list[Utterance]:
    candidates = (os.path.join(folder, "processed", name + suffix) for suffix in AUDIO_SUFFIXES)
    if not (audio := next(filter(os.path.exists, candidates), None)):
        raise Unusable(f"no recording: processed/{name}.mp3")
    channels = _channels(folder)
    table = os.path.join(folder, "transcription", f"transcript_{transcript}.csv")
    cells = read_delimited(table, _COLUMNS)
    turns: list[tuple[str, Turn]] = []
    rows = []
    for own_id, speaker, start, stop, text in zip(*(cells[name].to_pylist() for name in _COLUMNS), strict=True):
        try:
            if speaker not in channels:
                raise Unusable(f"the speaker has no channel: {speaker!r}")
            turn = Turn(speaker, text, number(start), number(stop), channels[speaker])
            if not turn.is_timed:
                raise Unusable(turn.why_untimed)
            turns.append((f"{name}_{own_id}", turn))
        except Unusable as error:
            rows.append(left_out(f"{name}_{own_id}", error))
    require_turns_in_seconds(turn for _, turn in turns)
    for channel in sorted(set(channels.values())):
        own = sorted((pair for pair in turns if pair[1].channel == channel), key=lambda pair: pair[1].start)
        bounds = _with_margins([turn for _, turn in own])
        for (identifier, turn), (start, end) in zip(own, bounds, strict=True):
            row: Utterance = {"id": identifier, "speaker": turn.speaker, "recording": name, "words": turn.words}
            rows.append(row | {"audio": audio, "channel": channel, "start": start, "end": end})
    return rows


def _with_margins(turns: Sequence[Turn]) -> list[tuple[float, float]]:
    """Add the margin, but never past halfway to the same speaker's neighbouring turn."""
    ends, starts = [-math.inf, *(turn.end for turn in turns)], [*(turn.start for turn in turns), math.inf]
    margins = [min(_MARGIN_S, max(0, start - end) / 2) for start, end in zip(starts, ends, strict=True)]
    return [
        (max(0, turn.start - before), turn.end + after)
        for turn, before, after in zip(turns, margins, margins[1:], strict=False)
    ]


class Candor(Unaligned):
    name = "candor"
    shard_by = "recording"

    path: Location
    transcript: Literal["audiophile", "backbiter", "cliffhanger"] = "audiophile"

    def read(self) -> Iterator[Utterance]:
        for folder, subfolders, _ in os.walk(self.path, followlinks=True):
            subfolders[:] = sorted(filter(is_visible, subfolders))
            if {"processed", "transcription"} & set(subfolders):
                subfolders.clear()
                name = os.path.basename(os.path.normpath(folder))
                try:
                    yield from _conversation(folder, name, self.transcript)
                except Unusable as error:
                    yield left_out(name, error)
