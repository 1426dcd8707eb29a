"""CANDOR: a folder per conversation, with one stereo recording and a table of turns.

The speech recogniser's times only say where to cut a turn. Word times come from the aligner.
"""

import json
import math
import os
from collections.abc import Iterator
from typing import Literal

import numpy as np

from prosyntax.config.base import Location
from prosyntax.corpora.format import Unaligned
from prosyntax.corpora.utterances import left_out
from prosyntax.errors import Unusable
from prosyntax.files.delimited import read_delimited
from prosyntax.files.folders import AUDIO_SUFFIXES
from prosyntax.files.hashing import is_visible
from prosyntax.files.numbers import number, require_seconds
from prosyntax.files.schemas import Utterance
from prosyntax.files.text import read_text
from prosyntax.language.words import spoken_words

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
    turns: list[Utterance] = []
    unusable = []
    for turn, speaker, start, stop, text in zip(*(cells[name].to_pylist() for name in _COLUMNS), strict=True):
        identifier = f"{name}_{turn}"
        try:
            if speaker not in channels:
                raise Unusable(f"the speaker has no channel: {speaker!r}")
            begin, end = number(start), number(stop)
            if not 0 <= begin <= end:
                raise Unusable(f"the turn's times are missing, negative or reversed: {start!r} to {stop!r}")
        except Unusable as error:
            unusable.append(left_out(identifier, error))
            continue
        turns.append(
            {
                "id": identifier,
                "speaker": speaker,
                "recording": name,
                "words": spoken_words(text),
                "audio": audio,
                "channel": channels[speaker],
                "start": begin,
                "end": end,
            }
        )
    require_seconds(np.array([(turn["end"] - turn["start"]) / len(turn["words"]) for turn in turns if turn["words"]]))
    for channel in set(channels.values()):
        _widen([turn for turn in turns if turn["channel"] == channel])
    return turns + unusable


def _widen(turns: list[Utterance]) -> None:
    """Add the margin, but never past halfway to the same speaker's neighbouring turn."""
    turns.sort(key=lambda turn: turn["start"])
    ends = [-math.inf, *(turn["end"] for turn in turns)]
    starts = [*(turn["start"] for turn in turns), math.inf]
    margins = [min(_MARGIN_S, max(0, start - end) / 2) for start, end in zip(starts, ends, strict=True)]
    for turn, before, after in zip(turns, margins, margins[1:], strict=False):
        turn["start"], turn["end"] = max(0, turn["start"] - before), turn["end"] + after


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
