"""Long recordings made of read sentences, with an independent aligner's time for every word."""

import csv
import math
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import numpy as np
import soundfile
from turn_files import Turn

from prosyntax.align.matching import match_labels
from prosyntax.errors import Unusable
from prosyntax.files.recordings import RATE
from prosyntax.language.words import spoken_words

UNSPOKEN = (-1.0, -1.0)
_ROOM_LEVEL = 3e-4


@dataclass(frozen=True)
class Said:
    """A clip. `times` has each word's start and end: NaN if the reference has none, or UNSPOKEN."""

    speaker: str
    audio: Path
    seconds: float
    words: list[str]
    times: list[tuple[float, float]]
    start: float = 0


def read_clips(mini: Path) -> list[Said]:
    """The clips of libritts_mini, each made to look like a whole sentence."""
    reference = defaultdict(list)
    with open(mini / "reference_words.tsv", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            reference[row["id"]].append(row)
    clips = []
    for audio in sorted(mini.rglob("*.opus")):
        text, rows = audio.with_suffix(".normalized.txt").read_text().strip(" \n,;'-"), reference[audio.stem]
        words = spoken_words(text[0].upper() + text[1:] + ("" if text[-1] in ".?!" else "."))
        try:
            spans = match_labels(words, [row["word"] for row in rows])
        except Unusable:
            spans = [None] * len(words)
        times = [(float(rows[s[0]]["start"]), float(rows[s[1] - 1]["end"])) if s else (math.nan,) * 2 for s in spans]
        clips.append(Said(f"P{audio.parts[-3]}", audio, soundfile.info(audio).duration, words, times))
    return clips


def in_turns(clips: Sequence[Said], chance: random.Random) -> list[list[Said]]:
    """Turns of one to four of a speaker's clips, in random order."""
    turns = []
    for _, group in groupby(clips, lambda clip: clip.speaker):
        own = list(group)
        while own:
            size = chance.randint(1, 4)
            turns.append(own[:size])
            own = own[size:]
    chance.shuffle(turns)
    return turns


def record(clips: Sequence[Said], path: Path, chance: random.Random) -> list[Said]:
    """Write the clips as one recording, with up to 0.6 s of faint noise between them. Returns them on its clock."""
    placed, noise = [], np.random.default_rng(0)
    with soundfile.SoundFile(path, "w", RATE, 1) as file:
        for clip in clips:
            file.write(noise.normal(0, _ROOM_LEVEL, round(chance.uniform(0, 0.6) * 100) * RATE // 100))
            at = file.frames / RATE
            placed.append(replace(clip, start=at, times=[(start + at, end + at) for start, end in clip.times]))
            file.write(soundfile.read(clip.audio)[0].clip(-1, 1))
    return placed


def with_unspoken_text(said: Sequence[Said], unused: Sequence[Said], share: float, chance: random.Random) -> list[Said]:
    """Half of the added words are whole sentences, and half are phrases of two to five words inside spoken ones."""
    text, wanted = list(said), share / (1 - share) / 2 * sum(len(clip.words) for clip in said)
    for is_whole in (False, True):
        added = 0
        while added < wanted:
            at, words = chance.randrange(len(text)), chance.choice(unused).words
            if is_whole:
                text.insert(at, replace(text[at], words=words, times=[UNSPOKEN] * len(words)))
            else:
                words = [word.lower().strip(".?!") for word in words[: chance.randint(2, 5)]]
                clip, cut = text[at], chance.randrange(1, max(2, len(text[at].words)))
                times = [*clip.times[:cut], *[UNSPOKEN] * len(words), *clip.times[cut:]]
                text[at] = replace(clip, words=[*clip.words[:cut], *words, *clip.words[cut:]], times=times)
            added += len(words)
    return text


def exact_turns(said: Sequence[Said]) -> list[Turn]:
    return [(c.speaker, round(c.start, 2), round(c.start + c.seconds, 2), " ".join(c.words)) for c in said]


def rough_cues(said: Sequence[Said], error_s: float, chance: random.Random) -> list[Turn]:
    """As subtitles are: about ten words each, broken anywhere, with every time off by up to `error_s`."""
    cues = []
    for speaker, group in groupby(said, lambda clip: clip.speaker):
        words = [(word, *time) for clip in group for word, time in zip(clip.words, clip.times, strict=True)]
        while words:
            size = chance.randint(7, 13)
            own, words = (words, []) if len(words) < size + 3 else (words[:size], words[size:])
            times = np.array([word[1:] for word in own])
            start, end = (time + chance.uniform(-error_s, error_s) for time in (np.nanmin(times), np.nanmax(times)))
            cues.append(
                (speaker, round(max(0, start), 2), round(max(end, start + 0.1), 2), " ".join(w[0] for w in own))
            )
    return cues
