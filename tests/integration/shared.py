"""The development data: real speech, and small stand-ins for MFA's and Stanza's models."""

import os
import shutil
from pathlib import Path

from projects import REPOSITORY

SHARED = Path(os.environ.get("PROSYNTAX_SHARED", REPOSITORY.parent / "shared")).resolve()
MINI = SHARED / "data" / "libritts_mini"
MODELS = {
    "align": {
        "acoustic_model": str(SHARED / "models" / "mfa-small" / "acoustic.zip"),
        "dictionary": str(SHARED / "models" / "mfa-small" / "dictionary.dict"),
        "recogniser": None,
    },
    "parse": {"model_dir": str(SHARED / "models" / "stanza-small")},
}


def clips(speakers, each):
    """The first clips of the first speakers of libritts_mini."""
    folders = sorted((MINI / "LibriTTS" / "test-clean").iterdir())[:speakers]
    return [clip for folder in folders for clip in sorted(folder.glob("*/*.opus"))[:each]]


def text_of(clip):
    return clip.with_suffix(".normalized.txt").read_text().strip()


def write_audio_corpus(folder, chosen):
    for clip in chosen:
        speaker = folder / f"speaker {clip.parts[-3]}"
        speaker.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(clip, speaker / clip.name)
        (speaker / f"{clip.stem}.txt").write_text(text_of(clip))
