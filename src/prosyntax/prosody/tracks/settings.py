"""The options of the tracks, and whose scale a sentence is measured on."""

from typing import Literal

from prosyntax.config.base import Settings
from prosyntax.files.schemas import Joined, Utterance

Normalise = Literal["speaker", "utterance"]
VoiceWithin = Literal["speaker", "recording"]


class TrackSettings(Settings):
    pitch_tracker: Literal["praatfan", "praat", "world"]
    """Each is the function of its name in `pitch`."""
    normalise: Normalise


def voice_of(row: Utterance | Joined, within: VoiceWithin) -> tuple[str, str]:
    """Whose statistics a row shares: its speaker's, or where shards are conversations, its speaker's in that one."""
    return row["speaker"], row[within]
