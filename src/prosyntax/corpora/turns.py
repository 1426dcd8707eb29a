"""Conversations and interviews: recordings with their turns, in any of the usual kinds of file."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import BeforeValidator

from prosyntax.config.base import Distinct, Location, Text
from prosyntax.corpora.audio import UNREADABLE, require_readable
from prosyntax.corpora.conversation.chat import read_chat
from prosyntax.corpora.conversation.cutting import cut_turns
from prosyntax.corpora.conversation.labels import read_transcript
from prosyntax.corpora.conversation.lists import read_stm, read_turn_table, read_whisper
from prosyntax.corpora.conversation.subtitles import read_subtitles
from prosyntax.corpora.conversation.tiers import SpeechTier, chosen, read_elan, read_praat
from prosyntax.corpora.conversation.timed_words import timed_utterances
from prosyntax.corpora.conversation.turn import Turn, channel_number
from prosyntax.corpora.speakers import NamedSpeakers
from prosyntax.corpora.utterances import left_out
from prosyntax.errors import InputError, Unusable
from prosyntax.files.folders import AUDIO_SUFFIXES, FileIndex, composed, find_files, identifiers
from prosyntax.files.schemas import Utterance

_TIERED: dict[str, Callable[[str], list[SpeechTier]]] = {".eaf": read_elan, ".textgrid": read_praat}
_LISTED: dict[str, Callable[[str], list[Turn]]] = {
    ".cha": read_chat,
    ".stm": read_stm,
    ".json": read_whisper,
    ".vtt": read_subtitles,
    ".srt": read_subtitles,
    ".tsv": read_turn_table,
    ".csv": read_turn_table,
    ".txt": read_transcript,
}
_SUFFIXES = (*_TIERED, *_LISTED)
"""In order of preference, where one recording has several."""
_PLACEHOLDER = re.compile(
    r"(?:speaker|spkr?|channel)[ _-]?(?:\d{1,2}|[a-z])|[a-z\d]|chi|mot|fat|par|inv"
    r"|interviewee|participant|respondent|patient|doctor|child|caller|customer|agent|guest",
    re.IGNORECASE,
)
"""Names that stand for another person in each recording."""
_MOST_SHOWN = 12


def _channel(name: object) -> object:
    try:
        number = channel_number(str(name))
    except Unusable as error:
        raise ValueError(error) from None
    return None if number is None else number + 1


@dataclass
class Transcript:
    """What one file holds. `words` are the intervals of its word tiers."""

    turns: list[Turn]
    words: list[Turn] = field(default_factory=list)
    tiers_read: list[str] = field(default_factory=list)
    tiers_not_read: list[str] = field(default_factory=list)


def _shown(counts: Counter[str]) -> str:
    names = [f"{name} ({count:,})" for name, count in counts.most_common(_MOST_SHOWN)]
    return ", ".join(names) + (f" and {len(counts) - len(names):,} more" if len(counts) > len(names) else "")


class Turns(NamedSpeakers):
    """`speaker`, `speaker_pattern` and folders name the speaker of a file that names nobody."""

    name = "turns"
    path_keys = ("path", "audio")
    shard_by = "recording"
    has_turns = True

    path: Location
    audio: Location | None = None
    tiers: Distinct[Text] | None = None
    word_tiers: Distinct[Text] | None = None
    channels: dict[Text, Annotated[int, BeforeValidator(_channel)]] | None = None
    names_hold_for: Literal["corpus", "recording"] | None = None

    @property
    def needs_aligner(self) -> bool:
        return not self.word_tiers

    @property
    def paths(self) -> dict[str, str]:
        """Recordings beside a single file are part of the corpus too."""
        folder = os.path.dirname(self.path) or "."
        if self.audio or not os.path.isfile(self.path):
            return super().paths
        has_audio = any(name.lower().endswith(AUDIO_SUFFIXES) for name in os.listdir(folder))
        return super().paths | ({"audio": folder} if has_audio else {})

    def _recordings(self) -> FileIndex:
        folder = self.paths.get("audio", self.path)
        return FileIndex(folder if os.path.isdir(folder) else None, (*AUDIO_SUFFIXES, *UNREADABLE))

    def _files(self, recordings: FileIndex) -> dict[str, str]:
        """A .txt that has no recording of its name is no transcript."""
        if os.path.isfile(self.path):
            return {composed(os.path.splitext(os.path.basename(self.path))[0]): self.path}
        found = find_files(self.path, _SUFFIXES)
        return {
            key: found[key]
            for key, name in sorted(identifiers(found).items())
            if not found[key].lower().endswith(".txt") or recordings.get(name, key)
        }

    def transcript(self, path: str) -> Transcript:
        suffix = os.path.splitext(path)[1].lower()
        if suffix not in _TIERED:
            if self.word_tiers:
                raise Unusable(f"`word_tiers` is set, and only ELAN's and Praat's files have tiers: {path}")
            return Transcript([turn for turn in _LISTED.get(suffix, read_turn_table)(path) if turn.words])
        tiers = _TIERED[suffix](path)
        words = chosen(tiers, self.word_tiers, path) if self.word_tiers else {}
        turns = chosen(tiers, self.tiers, path) if self.tiers or not self.word_tiers else {}
        return Transcript(
            [turn for own in turns.values() for turn in own if turn.words],
            [word for own in words.values() for word in own if word.words],
            [*turns, *words],
            [tier.name for tier in tiers if tier.intervals and tier.name not in turns | words],
        )

    def _placed(self, turns: Sequence[Turn], recording: str, nameless: Callable[[], str]) -> list[Turn]:
        """With each one's channel, and a speaker's name that means one person throughout the corpus."""
        is_split = len({turn.channel for turn in turns}) > 1 or any(turn.channel for turn in turns)
        if turns and not is_split and not any(turn.speaker for turn in turns):
            return [replace(turn, speaker=nameless(), channel=None) for turn in turns]
        placed = []
        for turn in turns:
            name, channel = composed(turn.speaker), turn.channel if is_split else None
            if not name and channel is not None:
                name = f"channel {channel + 1}"
            if self.channels and name in self.channels:
                channel = self.channels[name] - 1
            holds_for = self.names_hold_for or ("recording" if _PLACEHOLDER.fullmatch(name) else "corpus")
            speaker = f"{recording}/{name}" if name and holds_for == "recording" else name
            placed.append(replace(turn, speaker=speaker, channel=channel))
        return placed

    def _utterances(self, recording: str, turns: Sequence[Turn], words: Sequence[Turn]) -> Iterator[Utterance]:
        given = words if self.word_tiers else turns
        timed = list(dict.fromkeys(turn for turn in given if turn.is_timed))
        if not timed and not self.word_tiers:
            # The order of these ids is the order of the speech.
            for number, turn in enumerate(turns, start=1):
                row: Utterance = {"id": f"{recording}_{number:05}", "speaker": turn.speaker, "words": turn.words}
                yield row | {"is_turn": True}
            return
        for number, turn in enumerate(given, start=1):
            if not turn.is_timed:
                yield left_out(f"{recording}_untimed{number}", turn.why_untimed)
        if self.word_tiers:
            yield from timed_utterances(recording, timed, [turn for turn in turns if turn.is_timed])
        else:
            yield from cut_turns(recording, timed)

    def read(self) -> Iterator[Utterance]:
        recordings = self._recordings()
        files = self._files(recordings)
        by_path: dict[str, str] = {}
        sources: dict[str, str] = {}
        for key, name in identifiers(files).items():

            def nameless(key: str = key) -> str:
                if not by_path:
                    by_path.update(self.speakers_of(files))
                return by_path.get(key, "")

            try:
                transcript = self.transcript(files[key])
                if not (transcript.words if self.word_tiers else transcript.turns):
                    raise Unusable(f"the file has no turns with words: {files[key]}")
            except Unusable as error:
                yield left_out(name, error)
                continue
            for recording, (audio, turns) in _by_recording(transcript.turns, name, key, recordings).items():
                if sources.setdefault(recording, files[key]) != files[key]:
                    raise InputError(f"Both {sources[recording]} and {files[key]} have turns of {recording}. Keep one.")
                try:
                    if audio:
                        require_readable(audio)
                    elif self.needs_aligner:
                        raise Unusable(f"no recording has this name, beside its turns or in `audio`: {recording}")
                    placed = (self._placed(own, recording, nameless) for own in (turns, transcript.words))
                    rows = list(self._utterances(recording, *placed))
                except Unusable as error:
                    yield left_out(recording, error)
                else:
                    yield from (row | {"recording": recording, "audio": audio} for row in rows)

    def findings(self) -> list[str]:
        """Sentences by which a corpus's owner can tell whether its files and tiers were read as meant."""
        kinds, read, not_read, speakers = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
        for path in self._files(self._recordings()).values():
            try:
                transcript = self.transcript(path)
            except Unusable:
                kinds["unreadable"] += 1
                continue
            is_timed = any(turn.is_timed for turn in transcript.turns + transcript.words)
            kinds[os.path.splitext(path)[1] + ("" if is_timed else " without times")] += 1
            read.update(transcript.tiers_read)
            not_read.update(transcript.tiers_not_read)
            for turn in transcript.words or transcript.turns:
                speakers[turn.speaker or "nobody named"] += len(turn.words)
        found = {"Files": kinds, "Tiers read": read, "Tiers not read": not_read, "Words by speaker": speakers}
        return [f"{title}: {_shown(counts)}." for title, counts in found.items() if counts]


def _by_recording(
    turns: Sequence[Turn], name: str, key: str, recordings: FileIndex
) -> dict[str, tuple[str | None, list[Turn]]]:
    """Each recording's audio and turns. A file that is about just one recording may share its name instead."""
    grouped = defaultdict(list)
    for turn in turns:
        grouped[composed(turn.recording)].append(turn)
    if len(grouped) <= 1 and ((beside := recordings.get(name, key)) or not any(grouped)):
        return {name: (beside, list(turns))}
    found = {}
    for recording, own in grouped.items():
        stem = os.path.splitext(recording)[0] if recording.lower().endswith(AUDIO_SUFFIXES) else recording
        near = os.path.join(os.path.dirname(key), stem)
        found[stem or name] = recordings.get(stem, near) or recordings.get(stem), own
    return found
