"""Compare the pitch trackers with Praat's autocorrelation on real speech, and time them.

    python benchmarks/pitch.py SPEAKER_FOLDER... [--clips 10]

Each folder holds one speaker's recordings, at any depth. Each tracker goes through all that the workflow does,
and so finds the speaker's range by itself. Praat is a reference here, and not the truth. It needs both extras.
"""

import math
import time
from pathlib import Path

import numpy as np
from measuring import command_line

from prosyntax.files.ragged import Floats
from prosyntax.files.recordings import RATE, Samples
from prosyntax.files.schemas import Row
from prosyntax.prosody.tracks import pitch
from prosyntax.prosody.tracks.tracking import track

GROSS_ERROR = 0.2
SUFFIXES = (".flac", ".mp3", ".ogg", ".opus", ".wav")


def clips_of(speaker: Path, count: int) -> list[Row]:
    files = sorted(file for file in speaker.rglob("*") if file.suffix in SUFFIXES)
    whole = dict.fromkeys(("start", "end", "channel", "reason")) | {"speaker": str(speaker)}
    return [whole | {"id": str(file), "audio": str(file)} for file in files[:: math.ceil(len(files) / count)]]


def tracked(utterances: list[Row], tracker: pitch.Tracker) -> tuple[Floats, float]:
    """F0, and how many times real time the tracker alone runs at."""
    heard = spent = 0.0

    def timed(samples: Samples, limits: pitch.Range) -> Floats:
        nonlocal heard, spent
        started = time.process_time()
        f0 = tracker(samples, limits)
        heard, spent = heard + len(samples) / RATE, spent + time.process_time() - started
        return f0

    return np.concatenate([row["f0"] for row in track(utterances, timed, "speaker")]), heard / spent


def errors(f0: Floats, reference: Floats) -> str:
    voiced, should_be = ~np.isnan(f0), ~np.isnan(reference)
    ratios = (f0 / reference)[voiced & should_be]
    gross, cents = np.mean(np.abs(ratios - 1) > GROSS_ERROR), np.median(np.abs(1200 * np.log2(ratios)))
    return (
        f"  Of all frames, only Praat voices {np.mean(should_be & ~voiced):.1%}, and only it "
        f"{np.mean(voiced & ~should_be):.1%}.\n"
        f"  Of those that both voice, {gross:.2%} are over {GROSS_ERROR:.0%} apart. The median is {cents:.1f} cents."
    )


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("speakers", type=Path, nargs="+")
    parser.add_argument("--clips", type=int, default=10)
    options = parser.parse_args()
    utterances = [clip for speaker in options.speakers for clip in clips_of(speaker, options.clips)]
    reference, speed = tracked(utterances, pitch.praat)
    print(f"{len(options.speakers)} speakers, {len(reference):,} frames\npraat: {speed:.0f} times real time")
    for tracker in (pitch.praatfan, pitch.world):
        f0, speed = tracked(utterances, tracker)
        print(f"{tracker.__name__}: {speed:.0f} times real time\n{errors(f0, reference)}")


if __name__ == "__main__":
    main()
