"""Time a dry run of config/paper.yaml on a skeleton of both corpora at their full size.

    python benchmarks/skeleton.py

The skeleton has the real layouts and counts, random words as text, and empty audio files.
"""

import csv
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from prosyntax.corpora.grammars import WORDS

REPOSITORY = Path(__file__).parents[1]
SUBSETS = {"train-clean-100": (33_236, 247), "dev-clean": (5736, 40), "test-clean": (4837, 39)}
CONVERSATIONS, TURNS = 1656, 340

Turn = tuple[int, float, float, str]
"""A side (0 or 1), a start, a stop and a text."""


def write_candor(folder: Path, name: str, turns: Iterable[Turn], speakers: Sequence[str] = ("5e1", "007")) -> Path:
    """Write a conversation's folder without its audio, and return where that belongs."""
    for part in ("processed", "transcription"):
        (folder / name / part).mkdir(parents=True)
    (folder / name / "processed" / "channel_map.json").write_text(json.dumps(dict(zip("LR", speakers, strict=True))))
    listed = [{"user_id": user, "channel": side} for side, user in zip("LR", speakers, strict=True)]
    (folder / name / "metadata.json").write_text(json.dumps({"speakers": listed}))
    with open(folder / name / "transcription" / "transcript_audiophile.csv", "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["turn_id", "speaker", "start", "stop", "utterance", "interval", "n_words"])
        writer.writerows([i, speakers[side], *rest, 0, 0] for i, (side, *rest) in enumerate(turns))
    return folder / name / "processed" / f"{name}.mp3"


def sentence(length: int) -> str:
    return " ".join(random.choices(WORDS, k=length)).capitalize() + "."


def write_skeleton(folder: Path) -> None:
    for subset, (size, speakers) in SUBSETS.items():
        for number in range(size):
            speaker, chapter, text = f"{size}{number % speakers}", number % 2, sentence(17)
            stem = folder / "LibriTTS" / subset / speaker / str(chapter) / f"{speaker}_{chapter}_{number:06}_000000"
            stem.parent.mkdir(parents=True, exist_ok=True)
            for suffix, content in ((".wav", ""), (".original.txt", text), (".normalized.txt", text)):
                stem.with_suffix(suffix).write_text(content)
            with open(stem.with_name(f"{speaker}_{chapter}.trans.tsv"), "a") as table:
                table.write(f"{stem.name}\t{text}\t{text}\n")
    for number in range(CONVERSATIONS):
        turns = [(turn % 2, 5.0 * turn, 5.0 * turn + 4, sentence(random.randint(1, 25))) for turn in range(TURNS)]
        write_candor(folder / "data" / "candor", f"talk-{number}", turns, (f"a{number}", f"b{number}")).touch()


def main() -> None:
    random.seed(0)
    with tempfile.TemporaryDirectory() as folder:
        write_skeleton(Path(folder))
        options = ["--configfile", "config/paper.yaml", "--config", "corpora={libritts: {path: LibriTTS}}"]
        command = [sys.executable, "-m", "snakemake", "--dry-run", "--cores", "all", "--directory", folder, *options]
        for title in ("First dry run, which reads both corpora", "Second dry run"):
            started = time.perf_counter()
            listing = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True, check=True).stdout
            jobs = next(line.split()[1] for line in listing.splitlines() if line.startswith("total"))
            print(f"{title}: {jobs} jobs in {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
