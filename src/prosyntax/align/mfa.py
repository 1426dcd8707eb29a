"""Run the Montreal Forced Aligner in a private work folder."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from prosyntax.align.clips import Clip, write_clips
from prosyntax.align.intervals import read_alignment
from prosyntax.align.misfits import misfits
from prosyntax.align.timings import failed, time_words
from prosyntax.errors import InputError, Unusable
from prosyntax.files.recordings import RATE
from prosyntax.files.schemas import Timing, Utterance
from prosyntax.files.spreadsheets import read_csv
from prosyntax.files.text import read_text
from prosyntax.language.speech import ENGLISH, Speech
from prosyntax.language.tokens import spoken_form


@dataclass(frozen=True)
class _Workspace:
    root: Path
    clips: list[Clip]
    failures: list[Timing]

    def run(self, command: str, last: Sequence[str | Path], threads: int) -> None:
        program = Path(shutil.which("mfa") or "mfa").resolve()
        environment = os.environ | {
            "MFA_ROOT_DIR": str(self.root / "mfa"),
            "PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONHASHSEED": "0",
            "PYTHONPATH": "",
        }
        arguments = [command, self.root / "corpus", self.root / "words.dict", *last]
        options = ["--clean", "--quiet", "--num_jobs", str(threads)]
        if subprocess.run([program, *arguments, *options], env=environment, check=False).returncode:
            raise InputError(f"`mfa {command}` failed. Its messages are in this job's log.")


def _entries(dictionary: Path, said: set[str]) -> list[str]:
    """The dictionary's lines for these words.

    The aligner starts far sooner with a short dictionary. It also looks up the parts of a word
    with an apostrophe, so their entries stay.
    """
    wanted = set(said)
    for word in said:
        head, apostrophe, tail = word.rpartition("'")
        wanted |= {head, head + apostrophe, apostrophe + tail, tail}
    try:
        lines = [line for line in read_text(dictionary).split("\n") if line.strip()]
    except Unusable as error:
        raise InputError(f"{error}.") from error
    entries = [line for line in lines if line.split(maxsplit=1)[0].lower() in wanted]
    if not entries:
        raise InputError(f"The dictionary {dictionary} has none of the corpus's words.")
    return entries


@contextmanager
def _workspace(utterances: Iterable[Utterance], dictionary: Path, threads: int, speech: Speech) -> Iterator[_Workspace]:
    with tempfile.TemporaryDirectory(prefix="prosyntax-mfa-") as folder:
        root = Path(folder)
        clips, failures = write_clips((u for u in utterances if not u["reason"]), root / "corpus", threads, speech)
        if said := {part for clip in clips for word in clip.utterance["words"] for part in spoken_form(word, speech)}:
            (root / "words.dict").write_text("\n".join(_entries(dictionary, said)), encoding="utf-8")
        yield _Workspace(root, clips, failures)


def _likely_cause(clip: Clip, best_rate: int) -> str:
    """A clip that lacks the high frequencies which others have fits badly, whatever its transcript."""
    if clip.rate < min(RATE, best_rate):
        return f"its sampling rate is lower than that of other recordings: {clip.rate:,} Hz"
    return "does the transcript fit the audio?"


def align(
    utterances: Iterable[Utterance], acoustic_model: Path, dictionary: Path, threads: int, speech: Speech = ENGLISH
) -> list[Timing]:
    """A row for each usable utterance, with a reason where the aligner gave nothing that can be trusted."""
    with _workspace(utterances, dictionary, threads, speech) as work:
        rows = work.failures
        if not work.clips:
            return rows
        aligned = work.root / "aligned"
        # With one job, MFA's pool of processes only adds seconds of waiting.
        options = ["--no_use_mp"] if threads == 1 else []
        # Models of other languages may ask for a tokeniser of their own, and the words are cut already.
        options += [] if speech.is_english else ["--no_tokenization"]
        work.run("align", [acoustic_model.absolute(), aligned, *options], threads)
        doubtful = misfits(row for path in aligned.glob("alignment_analysis.csv") for row in read_csv(path))
        best_rate = max(clip.rate for clip in work.clips)
        for clip in work.clips:
            grid = aligned / f"{clip.name}.TextGrid"
            try:
                if not grid.exists():
                    raise Unusable(f"the aligner found no alignment; {_likely_cause(clip, best_rate)}")
                if grid.stem in doubtful:
                    raise Unusable(f"it aligns far worse than its speaker's others; {_likely_cause(clip, best_rate)}")
                rows.append(time_words(clip.utterance, read_alignment(grid), clip.offset, speech))
            except Unusable as error:
                rows.append(failed(clip.utterance, error))
        return rows


def train(
    utterances: Iterable[Utterance],
    dictionary: Path,
    recipe: Path | None,
    model: Path,
    threads: int,
    speech: Speech = ENGLISH,
) -> None:
    """Learn an acoustic model from the utterances. `recipe` is a training configuration of MFA's."""
    with _workspace(utterances, dictionary, threads, speech) as work:
        if not work.clips:
            raise InputError(f"No audio to train on. The first problem: {work.failures[0]['reason']}.")
        options: list[str | Path] = ["--config_path", recipe.absolute()] if recipe else []
        work.run("train", [work.root / "acoustic.zip", *options], threads)
        shutil.move(work.root / "acoustic.zip", model)
